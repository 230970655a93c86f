"""The pages of one site in; its rules and a report out."""
