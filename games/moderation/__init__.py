"""Players' reports and moderators' decisions about runs, names and bans."""
