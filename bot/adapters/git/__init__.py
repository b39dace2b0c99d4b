"""Git, through GitPython: checkouts, and bare partial clones of GitHub repositories."""
