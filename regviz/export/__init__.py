"""What leaves the app: scripts, tables and the offline handout."""
