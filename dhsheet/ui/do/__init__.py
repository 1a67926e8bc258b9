"""What the commands do. Each function takes the window, and may raise Refused."""
