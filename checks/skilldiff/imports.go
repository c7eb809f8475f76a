package skilldiff

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	pythonImport = lazy.Regexp(`^\s*(?:from ([\w.]+) import ([\w*(]+)|import ([\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*)\s*(?:#.*)?$)`)
	nodeImport   = lazy.Regexp(`(?:^\s*(?:import\b[^"'=]*|(?:export\b[^"'=]*|\} *)from )|\b(?:require|import)\()["'](?:npm:|jsr:)?((?:@[\w.-]+/)?\w[\w.-]*)(?:[/@][^"']*)?["']`)
)

// distributions are well-known Python packages whose module has another name.
var distributions = map[string]string{
	"PIL": "Pillow", "yaml": "PyYAML", "cv2": "opencv-python", "sklearn": "scikit-learn", "skimage": "scikit-image", "bs4": "beautifulsoup4",
	"docx": "python-docx", "pptx": "python-pptx", "dotenv": "python-dotenv", "dateutil": "python-dateutil", "frontmatter": "python-frontmatter",
	"fitz": "PyMuPDF", "jwt": "PyJWT", "serial": "pyserial", "git": "GitPython", "Bio": "biopython",
}

// scanImports finds the packages that a script loads, leaving out the modules that isLocal knows.
func (s *scanner) scanImports(isLocal func(module string) bool) {
	language := strings.TrimPrefix(path.Ext(s.path), ".")
	// A shell script may hold a Python program, and one with no extension may be one.
	if language == "" || language == "sh" || language == "bash" {
		language = "py"
	}
	eachImport(s.doc.Text, language, isLocal, func(module string, offset int) {
		if language == "py" {
			module = distributionOf(module)
		}
		if a, stands := s.ability(Package, module, offset); stands {
			a.Imported = true
			s.found = append(s.found, a)
		}
	})
}

// eachImport reads Python or JavaScript, and leaves out the language's own modules.
func eachImport(code, language string, isLocal func(module string) bool, found func(module string, offset int)) {
	isPython, isNode := hasWord("py python python3", language), hasWord("js mjs cjs jsx ts mts tsx javascript typescript", language)
	offset := 0
	for line := range strings.Lines(code) {
		switch {
		case len(line) > longestLine || isComment(line) || !strings.Contains(line, "import") && !strings.Contains(line, "require(") && !strings.Contains(line, "from "):
		case isPython:
			for _, module := range pythonModules(line) {
				top, rest, _ := strings.Cut(module, ".")
				if top == "" || top[0] == '_' || hasWord(pythonLibrary, top) || isLocal(top) {
					continue
				}
				// Many packages share these namespaces.
				if second, _, _ := strings.Cut(rest, "."); second != "" && (top == "google" || top == "azure") {
					top += "." + second
				}
				found(top, offset)
			}
		case isNode:
			if match := nodeImport.FindStringSubmatch(line); match != nil && !hasWord(nodeLibrary, match[1]) && !strings.Contains(line, "import type") {
				found(match[1], offset)
			}
		}
		offset += len(line)
	}
}

func pythonModules(line string) (modules []string) {
	match := pythonImport.FindStringSubmatch(line)
	switch {
	case match == nil:
		return nil
	case match[1] != "":
		return []string{match[1] + "." + match[2]}
	}
	for item := range strings.SplitSeq(match[3], ",") {
		modules = append(modules, strings.Fields(item)[0])
	}
	return modules
}

func distributionOf(module string) string { return cmp.Or(distributions[module], module) }

// localModules tells which of a script's imports lead to a file of the skill or, if the script changes where Python looks, of the library.
func (st *state) localModules(script string) func(module string) bool {
	if st.modules == nil {
		st.modules = modulesIn(st.names())
		// A script may reach its own skill from above.
		st.modules["skills"] = true
	}
	if st.files["__init__.py"] != nil {
		for name := strings.ReplaceAll(st.skill.Slug, "-", "_"); name != ""; name = name[:max(0, strings.LastIndex(name, "_"))] {
			st.modules[name] = true
		}
	}
	looksFurther := strings.Contains(script, "sys.path")
	return func(module string) bool { return st.modules[module] || looksFurther && st.library.modules()[module] }
}

// modulesIn lists the names under which Python may find the files.
func modulesIn(paths []string) map[string]bool {
	modules := map[string]bool{}
	for _, name := range paths {
		if stem, isPython := strings.CutSuffix(name, ".py"); isPython {
			for part := range strings.SplitSeq(stem, "/") {
				modules[part] = true
			}
		}
	}
	return modules
}

func hasWord(list, word string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

const pythonLibrary = `abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii binhex bisect builtins
	bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall compression concurrent configparser
	contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings
	ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch formatter fractions ftplib functools gc genericpath getopt getpass gettext
	glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
	linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt
	ntpath nturl2path numbers opcode operator optparse os ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil platform plistlib
	poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib
	resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd
	sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symbol symtable sys sysconfig
	syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace traceback
	tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound
	wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`

const nodeLibrary = `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events fs http http2 https
	inspector module net os path perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url
	util v8 vm wasi worker_threads zlib bun`
