import BlossomTUI
