"""What a sheet says, as plain values for the window, paper and the command line."""
