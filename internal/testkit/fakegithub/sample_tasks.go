package fakegithub

// SkillDescribed writes a skill with a description.
func SkillDescribed(slug, description string) Change {
	return Write("skills/"+slug+"/SKILL.md", "---\nname: "+slug+"\ndescription: "+description+"\n---\nDo the work of "+slug+".\n")
}

// AddSavedTask gives a library the skill plan-meals, and the task "plan a week of dinners" that reaches it.
func (r *Repo) AddSavedTask() {
	r.Commit("main", "Add plan-meals", SkillDescribed("plan-meals", "Chooses recipes and writes the shopping list for dinners."),
		Write("skills/plan-meals/evals/triggers.json", `[{"query": "plan a week of dinners", "should_trigger": true}]`))
}
