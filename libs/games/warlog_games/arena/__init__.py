"""Arena: a tank game by the rules of BZFlag, with every hit decided by the server."""
