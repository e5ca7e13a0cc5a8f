method: cooccurrence
