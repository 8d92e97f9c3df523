"""Documents made from an export, by the server and by the command line alike."""
