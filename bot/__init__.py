"""The running program: settings, command line, client, live tables, screens and delivery."""
