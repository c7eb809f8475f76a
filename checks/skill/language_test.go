package skill

import "testing"

func TestLanguagesOf(t *testing.T) {
	for want, texts := range map[Languages][]string{
		{English: true}: {
			"Writes the weekly report.",
			"PDF tools",
			"Posts to 微信公众号 and 小红书",
			`Drafts notes. Triggers: "周报", "日报"`,
			"Tidies a résumé for a café job.",
			`Books a room. Use when the user says "订会议室" or "预约会议".`,
			"Sends a message to a 飞书 group and waits for the reply.",
			"Use when the user asks for a weekly report. Triggers: 周报, 写周报, 本周总结",
		},
		{Chinese: true}: {
			"写周报",
			"Python for 循环的写法，以及常见错误。",
			"整理每週的工作報告。",
			"用 GitHub Actions、Docker Compose 和 Google Cloud Run 部署服务。",
			"生成 Next.js App Router 页面",
			"当用户说 \"ship it to the staging server\" 时，构建镜像并部署到预发布环境。",
			"按照 Ruby on Rails Guides 的约定审查代码，并给出修改建议。",
		},
		{English: true, Chinese: true}: {
			"整理每周的工作报告并发给团队。Writes the weekly report and sends it to the team.",
			"Converts a spreadsheet to a chart. / 把电子表格转换成图表。",
			"Generate weekly status reports. 生成每周状态报告。",
			"生成周报 / Generate weekly reports from commits",
			"审查代码变更 | Review code changes",
		},
		{}: {
			"",
			"1.2.3 🎉",
			"週次レポートを作成します。",
			"주간 보고서를 작성합니다.",
			"Составляет недельный отчёт.",
			"Haftalık çalışma raporunu hazırlar ve ekibe gönderir.",
		},
	} {
		for _, text := range texts {
			if got := LanguagesOf(text); got != want {
				t.Errorf("LanguagesOf(%q) = %+v, want %+v", text, got, want)
			}
		}
	}
}
