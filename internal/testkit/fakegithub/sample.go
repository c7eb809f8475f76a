package fakegithub

// Two sound skills, of which the first depends on the second, on its line 6.
const (
	DeployPath = "skills/deploy/SKILL.md"
	Deploy     = `---
name: deploy
description: Ship a service to production and watch its first minutes.
metadata:
  description_zh: 将服务发布到生产环境，并观察最初几分钟。
  depends_on: fetch-logs
---

Roll out one region at a time.
`
	FetchLogsPath = "skills/fetch-logs/SKILL.md"
	FetchLogs     = `---
name: fetch-logs
description: Download the recent log lines of one running container.
metadata:
  description_zh: 下载某个运行中容器最近的日志。
---

Ask which container, then page through its output.
`
)

// CreateLibrary creates a repository that holds [Deploy] and [FetchLogs].
func (s *Server) CreateLibrary(fullName string) *Repo {
	s.t.Helper()
	repo := s.CreateRepo(fullName)
	repo.Commit(DefaultBranch, "Add skills", Write(DeployPath, Deploy), Write(FetchLogsPath, FetchLogs))
	return repo
}
