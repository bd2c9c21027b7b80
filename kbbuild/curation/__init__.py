"""The curator's decisions: what they may say, and what they are about."""
