"""What referees take away. `catalogue` lists it all, for the window and the command line alike."""
