package fakegithub

import "fmt"

// AddHouseRules gives a library rules that read a schema, a README, supporting files and files outside any skill,
// none of which a partial clone has at first. It adds that many of the last two kinds, and the old skills break the rules.
func (r *Repo) AddHouseRules(files int) {
	changes := []Change{
		Write(".skillsteward.yml", `house:
  - {id: team, severity: error, frontmatter: skill.schema.json, listed-in: [README.md]}
  - {id: size, limits: {file-bytes: 500}, forbid: [{pattern: FIXME, in: files}]}
  - {id: prompts, paths: [prompts], forbid: [{pattern: FIXME}]}
`),
		Write("skill.schema.json", `{"required": ["license"]}`),
		Write("README.md", "Start with deploy.\n"),
	}
	for i := range files {
		changes = append(changes, Write(fmt.Sprintf("prompts/%d.txt", i), fmt.Sprintf("FIXME %d\n", i)),
			Write(fmt.Sprintf("skills/deploy/assets/%d.csv", i), fmt.Sprintf("region,%d\n", i)))
	}
	r.Commit(DefaultBranch, "Add house rules", changes...)
}
