"""Character networks and story vectors from screenplays, plays and transcripts."""
