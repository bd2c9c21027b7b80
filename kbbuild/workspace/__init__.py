"""What is done to a workspace as a whole: making it, building it, curating and releasing."""
