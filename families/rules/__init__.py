"""What a specification must and should satisfy, one documented function a rule."""
