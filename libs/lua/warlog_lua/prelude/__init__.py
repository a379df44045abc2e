"""The Lua that makes the sandbox. Scripts see none of it but what `globals.lua` hands them."""
