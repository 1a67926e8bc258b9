"""The few widgets that Qt lacks, and short ways to make Qt's own."""
