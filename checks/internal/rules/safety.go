package rules

import (
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/hazard"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var safetyHomePathRule = engine.Rule{
	ID: "safety-home-path", Group: "safety", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A path leads into one person's home folder", "路径指向某个人的主目录"),
	Explanation: lang.T("It exists on no other machine, and gives away a user name. Placeholder names such as `/Users/you`, the accounts of containers and services, examples, comments, sample output and recorded data are left alone.",
		"这样的路径在别的机器上不存在，还会泄露用户名。`/Users/you` 之类的占位名称、容器和服务的账户，以及示例、注释、示例输出和记录下来的数据不会被报告。"),
	CheckSkill: scanSkill,
}

var safetyPrivateAddressRule = engine.Rule{
	ID: "safety-private-address", Group: "safety", Severity: finding.Notice, Reads: engine.OneSkill,
	Summary: lang.T("The address of a private service is written into the skill", "技能中写死了内网服务的地址"),
	Explanation: lang.T("On any other network it leads nowhere, or to someone else's machine. A team's own library often means it, so this only advises. `localhost`, the addresses that tutorials use, such as `192.168.1.100`, and examples and sample output are left alone.",
		"换一个网络，它要么不通，要么指向别人的机器。团队内部的技能库常常有意这样写，所以只作提示。`localhost`、教程常用的地址（如 `192.168.1.100`）以及示例和示例输出不会被报告。"),
	CheckSkill: scanSkill,
}

var safetyCredentialRule = engine.Rule{
	ID: "safety-credential", Group: "safety", Severity: finding.Error, Reads: engine.OneSkill, InVendored: true,
	Summary: lang.T("A file holds a token or a private key", "文件中含有令牌或私钥"),
	Explanation: lang.T("Everyone who installs the skill gets it. Tokens are known by their issuers' formats, and are masked in every output. Placeholders and documented examples are left alone. It is only a warning in a test or example file, and for a Google API key, which may be meant for a web page. This is no full secret scanner.",
		"每个安装技能的人都会得到它。令牌根据发行方的格式识别，并在所有输出中打码。占位值和文档中的示例不会被报告。出现在测试或示例文件中时只是警告；Google API 密钥可能本来就用于网页，也只是警告。这不能代替完整的密钥扫描工具。"),
	CheckSkill: scanSkill,
}

var safetyInvisibleRule = engine.Rule{
	ID: "safety-invisible", Group: "safety", Severity: finding.Warning, Reads: engine.OneSkill, InVendored: true,
	Summary: lang.T("A file holds invisible or direction-changing characters", "文件中含有不可见或改变文字方向的字符"),
	Explanation: lang.T("An agent reads what a reviewer cannot see. Joiners in emoji, flags, the marks that right-to-left scripts need, code that strips such characters, and stray ones in data files are left alone.",
		"智能体能读到评审者看不见的内容。表情符号和旗帜中的连接符、从右向左书写的文字所需的标记、用来清除这类字符的代码，以及数据文件中零星的此类字符不会被报告。"),
	CheckSkill: scanSkill,
}

var safetyCommandRule = engine.Rule{
	ID: "safety-command", Group: "safety", Severity: finding.Warning, Reads: engine.OneSkill, InVendored: true,
	Summary: lang.T("A command has a shape that is nearly always dangerous", "命令的写法几乎总是危险的"),
	Explanation: lang.T("An agent may run it unattended: a download piped to a shell, decoded text that is executed, or the deletion of a home or root folder. A maker's installer is left alone if it comes over verified HTTPS, and not from a bare address, paste site or link shortener. So are placeholders, examples, stories, comments in code, warnings and lessons on security.",
		"智能体可能在无人看管时执行它：把下载的内容直接交给 shell、执行解码出来的文本，或删除主目录、根目录。厂商的安装脚本只要经过校验的 HTTPS 下载，且不是来自 IP 地址、粘贴站或短链接，就不会被报告；占位写法、示例、往事、代码注释、告诫和安全教程也不会。"),
	CheckSkill: scanSkill,
}

// hazardReports gives the rule that reports each kind of hazard, and its words for it.
var hazardReports = map[hazard.Kind]struct {
	rule  string
	words func(detail string) (message, help lang.Text)
}{
	hazard.HomePath: {"safety-home-path", func(home string) (message, help lang.Text) {
		return lang.T("%s is one person's home folder", "%s 是某个人的主目录", plain.Code(home)), lang.T("use `~`, or a path relative to the skill", "请改用 `~` 或相对于技能的路径")
	}},
	hazard.PrivateAddress: {"safety-private-address", func(host string) (message, help lang.Text) {
		return lang.T("%s is an address on a private network", "%s 是内网地址", plain.Code(host)), lang.T("read it from an environment variable", "请改为从环境变量读取")
	}},
	hazard.Token: {"safety-credential", func(issuer string) (message, help lang.Text) {
		return lang.T("this looks like a real %s token", "这看起来是真实的 %s 令牌", issuer), lang.T("revoke it, since git keeps its history, and read it from an environment variable", "git 会保留历史，请吊销它，并改为从环境变量读取")
	}},
	hazard.PrivateKey: {"safety-credential", func(string) (message, help lang.Text) {
		return lang.T("this is a private key", "这是一个私钥"), lang.T("replace the key, since git keeps its history, and keep it out of the repository", "git 会保留历史，请更换密钥，并且不要放进仓库")
	}},
	hazard.Invisible: {"safety-invisible", func(character string) (message, help lang.Text) {
		return lang.T("the invisible character %s makes the text differ from what a reader sees", "不可见字符 %s 使实际文本与看到的不一致", character), lang.T("delete it, or write it as an escape", "请删除它，或写成转义形式")
	}},
	hazard.PipedDownload: {"safety-command", func(address string) (message, help lang.Text) {
		return lang.T("this runs whatever %s serves, unseen", "这会不经查看就执行 %s 返回的任何内容", plain.Code(address)), lang.T("use a package manager, or download a fixed version and verify it first", "请改用包管理器，或先下载固定版本并校验")
	}},
	hazard.DecodedCode: {"safety-command", func(string) (message, help lang.Text) {
		return lang.T("this decodes text and runs it, so a reviewer cannot see what it does", "这会解码一段文本并执行，评审者看不出它做了什么"), lang.T("write the commands out", "请直接写出命令")
	}},
	hazard.Wipe: {"safety-command", func(folder string) (message, help lang.Text) {
		return lang.T("this deletes everything under %s", "这会删除 %s 下的所有内容", plain.Code(folder)), lang.T("name the exact folder to delete", "请写明要删除的具体目录")
	}},
}
