"""Private groups that players join by invitation. The pages call a league a club."""
