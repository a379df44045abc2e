-- What the server's and the client's main modules share: a mod's globals, and calling its hooks.
local globals = require("globals")
local identity = require("identity")

local env = globals.env
env.WL, env.Mod, env.uuid = require("wl"), require("stores").Mod, require("chance").guid

local script = {}

function script.main()
  return {
    start = function(mod_id) identity.mod_id = mod_id end,
    defines = globals.defines,
    compile = function(path) globals.compile(path) end,
  }
end

function script.call(hook, ...)
  identity.hook = hook
  local run = rawget(env, hook)
  if type(run) == "function" then run(...) end
end

return script
