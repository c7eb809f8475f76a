package plain

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// Secrets are put together here, so that the repository holds none.
const (
	mixed  = "q7Rk2mZp9Lw4" + "Vn8Tb3Hs6Jd1" + "Yc5Gf0Ux7Ne2"
	hex    = "9f3c1a7e5b2d" + "8c4f6a0e1d7b" + "3c9a5f2e"
	begin  = "-----BEGIN RSA " + "PRIVATE KEY-----"
	finish = "-----END RSA " + "PRIVATE KEY-----"
)

// In each text § stands for the secret.
var leaks = []struct{ text, secret string }{
	{"curl -ughp_§: https://host", mixed},
	{"curl -u admin:§ https://host", "hunter"},
	{"curl --user='admin:§'", "hunter"},
	{"postgres://admin:§@host/db", "hunter"},
	{"redis://:§@host", "hun@ter"},
	{"amqp://admin:§@host", "hun/ter"},
	{"https://§@host/repo", hex},
	{"the key is wJal§", "/" + mixed[:20] + "+" + mixed[20:]},
	{"eyJhbGciOiJIUzI1NiJ9.§.c2ln", "eyJzdWIiOiIxIn0"},
	{"-H 'Authorization: Basic §'", "YTpi" + "Yw"},
	{`{"Authorization": "Bearer §"}`, "opensesame"},
	{"send Bearer § along", hex},
	{"Cookie: a=b; session=§", "opensesame"},
	{"run with password=§ set", "hunter"},
	{"Server=db;Pwd=§;", "hunter"},
	{"password: §", "correct horse battery"},
	{"the password: § works", "hunter2"},
	{"**API key:** `§`", hex},
	{"数据库密码：§，请保密", "hunter2"},
	{"https://host/?a=1&api_key=§&b=2", "opensesame"},
	{"https://host/send?key=§", hex},
	{`export DB_PASS="§"`, "two words"},
	{`"{\"clientSecret\": \"§\"}"`, "opensesame"},
	{`env["APP_SECRET"] = '§'`, "opensesame"},
	{"tool --token § --next", hex},
	{`args: ["--password", "§"]`, "hunter"},
	{"args:\n  - --api-key\n  - §\n", hex},
	{`[{"name": "API_KEY", "value": "§"}]`, hex},
	{"env:\n  - name: DB_PASSWORD\n    value: §\n", "hunter"},
	{`<add key="ApiKey" value="§" />`, hex},
	{"<password>§</password>", "hunter"},
	{"admin:§@tcp(db:3306)/app", "hunter"},
	{"redis-cli -h db -a § ping", "hunter"},
	{"'password' => '§',", "hunter"},
	{"password=§", "hun(ter"},
	{"password = §", "hunter"},
	{"password=§", "password,1"},
	{"DB_PASSWORD=§", "password"},
	{"mysql -u root -p§ db", "hunter"},
	{"https://hooks.slack.com/services/§", "T01/B02/" + "opensesame"},
	{"https://open.feishu.cn/open-apis/bot/v2/hook/§", hex[:8] + "-" + hex[8:12]},
	{"dop_v1_§", hex},
	{"use tvly-§.", hex},
	{"signing_key: |\n  first\n\n  §\nname: a", "opensesame"},
	{"a:\r\n  api_token: >-\r\n    §\r\n", "opensesame"},
	{"password:\n  §\n", "opensesame"},
	{"secret: \"first\n  §\"\n", "opensesame"},
	{begin + "\n" + mixed + "\n§\n" + finish, "tail=="},
	{begin + " " + mixed + " § " + finish, "tail=="},
	{begin + `\n` + mixed + `\n§\n` + finish, "tail=="},
	{begin + "\n" + mixed + "\n§", strings.Repeat("AB", 10)},
}

func TestSecretsAreMaskedWholeInPartAndWhenCut(t *testing.T) {
	for _, c := range leaks {
		at, text := strings.Index(c.text, "§"), strings.Replace(c.text, "§", c.secret, 1)
		stars := strings.Repeat("*", len(c.secret))
		if got := Mask(text); len(got) != len(text) || got[at:at+len(stars)] != stars {
			t.Errorf("%q gave %q", text, got)
		}
		if got := MaskPart(text, at+1, at+4); got != "***" {
			t.Errorf("a part of %q gave %q", text, got)
		}
		if got := Clip(text, utf8.RuneCountInString(text[:at])+4); !strings.HasSuffix(got, "***…") {
			t.Errorf("%q was cut to %q", text, got)
		}
		encoded, _ := json.Marshal([]string{text})
		var decoded []string
		if err := json.Unmarshal(MaskJSON(encoded), &decoded); err != nil || decoded[0] != Mask(text) {
			t.Errorf("%q in JSON gave %q, %v", text, decoded, err)
		}
	}
}

func TestOrdinaryTextIsNotMasked(t *testing.T) {
	for _, text := range []string{
		"commit " + hex + "0a1b2c3d", "skills/AzureResourceManager2/references/GettingStartedWithOAuth2.md",
		"sk-learn-model-selection-and-evaluation", "task-" + hex, "https://host:8080/@scope/name", "ssh://git@host/a",
		"postgres://admin:${PASSWORD}@host", "api_key=$API_KEY", "token: ${{ secrets.TOKEN }}", "password: <your password>",
		`token = os.environ["TOKEN"]`, "id-token: write", "max_tokens: 4096", "key: description", "docker run -u 1000:1000",
		"reset-password: not checked", "skills/get-token:12: error", "there is no token: set one", "Basic authentication",
		"keys start with " + begin + " and end with " + finish, "secrets:\n  - name: DEPLOY\n", "缺少令牌：请设置",
		"date -u +%Y-%m-%dT%H:%M:%SZ", "password = data.pop('password')", `token=payment["token"]`, "Authorization: Bearer <cloud access token>",
		"set `SECURE_COOKIE=true` and `SAME_SITE=lax`", `["--token", "--verbose"]`, "name: get-token\nvalue: 1", "pass <token> to it", "<token>$TOKEN</token>",
		"self.password = password", "connect(password=password, api_key=args.api_key)",
	} {
		if got := Mask(text); got != text {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestNearlyEveryBareRandomKeyIsMasked(t *testing.T) {
	random, missed := rand.NewChaCha8([32]byte{}), 0
	for range 1000 {
		key := make([]byte, 30)
		_, _ = random.Read(key)
		if text := base64.StdEncoding.EncodeToString(key); Mask(text) == text {
			missed++
		}
	}
	if missed > 20 {
		t.Errorf("missed %d of 1000", missed)
	}
}

func TestMaskingKeepsOffsetsLinesAndEncoding(t *testing.T) {
	pieces := []string{"password", "token", "key", "密码", "：", ":", "=", " ", "\n", "\r\n", `"`, "`", `\`, "|", " -", "u", "p", "-user", "mysql", "://", "@", "/", "é", "sk-", mixed, begin, finish, "Authorization", "Cookie", "Basic ", "--", ",", "name", "value", "<", "</", ">", "@tcp(", "redis-cli -a"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var joined strings.Builder
		for range random.IntN(10) {
			joined.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := joined.String()
		if got := Mask(text); len(got) != len(text) || !utf8.ValidString(got) || strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q gave %q", text, got)
		}
	}
}
