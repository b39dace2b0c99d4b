"""What people do and see on the stand-in, as plain synchronous calls."""
