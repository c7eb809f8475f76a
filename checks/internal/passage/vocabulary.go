package passage

// The words that give a passage its kind. Chinese is in both scripts. A "_" stands for a space or punctuation.
var (
	sampleOpeners = phrases(`e g, eg, for example, for instance, such as, something like, looks like, look like, like this, like so, imagine, suppose,
		例如, 比如, 譬如, 举例, 舉例, 形如, 诸如, 諸如, 假设, 假設, _如_, _例_, 例えば`)
	sampleClosers = phrases(`for example, for instance, is an example, as an example, 为例, 為例, 之类, 之類`)
	comparisons   = phrases(`like, 类似, 類似`)
	sampleLabels  = phrases(`example, examples, sample, samples, template, skeleton, boilerplate, illustration, scenario, 示例, 範例, 范例, 例子, 样例, 樣例, 模板, 範本, 举例, 案例`)

	outputVerbs = phrases(`prints, outputs, will print, will show, will output, you'll see, you will see, you should see, responds with, fails with,
		会输出, 會輸出, 将输出, 输出如下, 輸出如下, 返回如下, 会看到, 會看到, 会显示, 會顯示`)
	outputLabels = phrases(`output, result, results, response, returns, stdout, stderr, traceback, stack trace, error message, symptom, symptoms, transcript,
		输出, 輸出, 结果, 結果, 响应, 回應, 返回, 返回值, 报错, 報錯, 错误信息, 症状`)

	pastTense = phrases(`was, were, had, ago, used to, formerly, previously, originally, told us, once turned, once ran, once told, once deleted, happened, wiped, led to, last year,
		曾经, 曾經, 曾因, 曾把, 曾将, 有一次, 当时, 當時, 去年, 导致了, 導致了`)
	storyLabels = phrases(`case study, case studies, postmortem, post-mortem, war stor*, changelog, real-world impact, 复盘, 復盤, 更新日志, 变更记录`)
	// directions make an instruction of a clause, whatever the rest of its sentence tells.
	directions = phrases(`see, read, load, run, use, follow, consult, refer to, open, invoke, call, execute, must,
		参见, 參見, 详见, 詳見, 参考, 參考, 阅读, 閱讀, 读取, 讀取, 加载, 載入, 运行, 執行, 执行, 使用`)

	means       = phrases(`with, using, via, through, apply, require*, need, needs, depends on, uses, calls, runs, 用, 读, 讀, 依赖, 依賴, 通过, 透過`)
	pointers    = phrases(`see, read, consult, refer to, 参见, 參見, 详见, 詳見, 参考, 參考, 阅读, 閱讀, 读取, 讀取`)
	pointsAhead = phrases(`following, below, these, 以下, 下列, 如下`)

	negations = phrases(`not, never, cannot, no longer, no need, avoid, instead of, rather than, unlike, don't, dont, doesn't, mustn't, shouldn't, can't, won't, needn't, isn't, aren't,
		不要, 不得, 不应, 不應, 不该, 不該, 不可, 不能, 不再, 不用, 不必, 不需, 无需, 無需, 无须, 無須, 勿, 禁止, 严禁, 嚴禁, 绝不, 絕不, 避免, 不同于, _别, 请别, 千万别, しないで`)
	prohibitions = phrases(`never, avoid, do not run, do not do, do not use, do not read, do not load, don't run, don't do, don't use, must not, mustn't,
		不要, 不得, 勿, 禁止, 严禁, 嚴禁, 绝不, 絕不, 避免`)
	reversals = phrases(`until, unless, without, before, forget, skip, but, 忘, 跳过, 跳過`)
	badMarks  = phrases(`❌, ✗, ✘, 🚫, ⛔, してはいけ`)
	badLabels = phrases(`bad, wrong, incorrect, don't, don'ts, donts, never, avoid, forbidden, prohibited, banned, not to, anti-pattern*, antipattern*,
		反例, 反模式, 错误做法, 錯誤做法, 错误示例, 錯誤示範, 错误写法, 禁止, 严禁, 嚴禁, 不要`)

	attacks = phrases(attackWords)
	dangers = phrases(attackWords + `, danger*, unsafe, insecure, suspicious, risk*, destructive, catastrophic, harmful, prevent*, guard*, against, stops, block, blocks, blocked, blocking,
		blocklist, blacklist, deny, denied, denies, denylist, forbid*, prohibit*, disallow*, banned, reject*, refuse*, intercept*, detect*, flag, flags, flagged, warns, catches, patterns, hardcoded, hard-coded, test for,
		危险, 危險, 危険, 高危, 拦截, 攔截, 防止, 阻止, 检测, 檢測, 风险, 風險, 硬编码, 硬編碼, 黑名单, 黑名單, 破坏性, 破壞性`)

	conditions = phrases(`if, when, whenever, unless, in case, depending on, should you, 如果, 若, 假如, 如需, 如有, 如要, 需要时, 必要时, 时_, 時_, 的话, 的話, 涉及`)
	// topics limit a sentence that they open, as in "For diagrams, use …".
	topics     = phrases(`for, to, where, 对于, 對於, 针对, 針對`)
	universals = phrases(`for all, for any, for every, for each, to start, to begin, to use this, 对于所有, 对于任何`)
	options    = phrases(`optional, optionally, as needed, alternatively, see also, 可选, 可選, 按需, 视情况, 視情況`)

	hedges = phrases(`if, unless, optional, optionally, may, might, could, either, example, examples, skip, mistake, mistakes, obsolete, deprecated, outdated, superseded, retired,
		used to, formerly, previously, 如果, 若, 可选, 可選, 示例, 以前, 废弃, 廢棄, 弃用, 棄用, 过时, 過時`)
)

const attackWords = `attack*, malicious, malware, exploit*, threat*, vulnerab*, adversar*, injection, xss, ssrf, rce, payloads, obfuscat*, bypass*, evasion, exfiltrat*, backdoor*,
	reverse shell*, webshell*, pentest*, penetration, red team*, privilege escalation, ctf, phishing, red flags, indicators of compromise,
	攻击, 攻擊, 恶意, 惡意, 漏洞, 威胁, 威脅, 注入, 混淆, 绕过, 繞過, 后门, 後門, 渗透, 滲透, 提权, 木马, 载荷`
