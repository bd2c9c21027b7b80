"""PDF: from placed characters to lines, to blocks in reading order, to paragraphs."""
