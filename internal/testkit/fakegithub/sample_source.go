package fakegithub

// ReleaseNotes is a skill with enough text to be recognised under another slug.
func ReleaseNotes(slug string) Change {
	return Write("skills/"+slug+"/SKILL.md", "---\nname: "+slug+"\n"+
		"description: Writes release notes from the commits since the last tag, grouped by kind.\n---\n"+
		"List the commits since the last tag, and group them into features, fixes and chores.\n"+
		"Write one line for each, in the words of a user, and link its pull request.\n")
}

// CreateSource makes a library for others to depend on. Its skill vault-login was 1.0.0 and is 2.0.0, and wipe is manual only.
func (s *Server) CreateSource(fullName string, settings Settings) *Repo {
	s.t.Helper()
	const login = "---\nname: vault-login\ndescription: Signs in to the vault.\nversion: "
	repo := s.CreateRepo(fullName)
	repo.Configure(settings)
	repo.Commit(DefaultBranch, "Add skills", Write("skills/vault-login/SKILL.md", login+"1.0.0\n---\n"),
		Write("skills/wipe/SKILL.md", "---\nname: wipe\ndescription: Erases a disk.\ndisable-model-invocation: true\n---\n"))
	repo.Commit(DefaultBranch, "Raise the version", Write("skills/vault-login/SKILL.md", login+"2.0.0\n---\n"))
	return repo
}
