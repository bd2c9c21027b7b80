"""One module a section of the report. Each defines `render`."""
