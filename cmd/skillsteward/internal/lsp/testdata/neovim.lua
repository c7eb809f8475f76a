-- Run by TestNeovim in the library, after the set-up that docs/editors.md gives.
local function await(what, holds)
  assert(vim.wait(60000, holds, 10), 'timed out waiting for ' .. what)
end

local function finding(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.code == rule end)
end

local function line(number)
  return vim.fn.getline(number)
end

vim.cmd.edit('skills/deploy/SKILL.md')
await('a diagnostic', function() return finding('frontmatter-key-spelling') end)

local row = finding('frontmatter-key-spelling').lnum + 1
vim.api.nvim_win_set_cursor(0, { row, 0 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await('the fix', function() return line(row) == 'argument-hint: 环境🚀' and not finding('frontmatter-key-spelling') end)

vim.fn.append(row, 'depends_on: [cl]')
await('a diagnostic from unsaved text', function() return finding('reference-missing') end)
vim.api.nvim_win_set_cursor(0, { row + 1, #'depends_on: [cl' })
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local items = client:request_sync('textDocument/completion', vim.lsp.util.make_position_params(0, client.offset_encoding), 60000).result
vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
await('the slug', function() return line(row + 1) == 'depends_on: [cloud-login]' and not finding('reference-missing') end)

local previewed = false
vim.fn.confirm = function()
  previewed = true
  return 1
end
vim.lsp.buf.rename('sign-in')
await('the renaming', function() return vim.uv.fs_stat('skills/sign-in/SKILL.md') end)
assert(previewed or vim.fn.has('nvim-0.12') == 0, 'the edit was not put to the user')
vim.cmd('silent wall')
await('a clean library', function() return #vim.diagnostic.get() == 0 end)
