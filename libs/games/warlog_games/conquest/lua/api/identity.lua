-- What is known of the mod that this state runs, once its main module is started.
return { mod_id = nil, hook = nil }
