"""What the workbench shows: a build, with the decisions made since laid over it."""
