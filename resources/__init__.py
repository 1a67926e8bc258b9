"""Body plans, the catalogue and the demo: data that ships with the app."""
