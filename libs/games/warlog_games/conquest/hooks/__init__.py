"""How mods take part in a game. `warlog_games.conquest.modding` gathers what they import."""
