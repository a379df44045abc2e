"""Warzone's mod API, as the Lua that runs beside a mod."""
