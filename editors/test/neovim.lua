-- Tries the manual's own set-up in a real Neovim, with `boustro` on PATH:
--   nvim --headless --clean -l editors/test/neovim.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()
vim.cmd("filetype on")

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
end

local texts = "🙂🙂🙂🙂🙂🙂🙂🙂🙂কিকিকিকিকিকিকিকিকি flexagationdevices "
for _, case in ipairs({
  { extension = "bf", code = "unopened-loop", wrong = { "🙂 বাংলা ,[.,]]" }, mended = { "🙂 বাংলা ,[.,]" } },
  { extension = "flex", code = "unknown-move", wrong = { texts .. "Rihgt" }, mended = { texts .. "Right" } },
  { extension = "maze", code = "ragged-row", wrong = { "█.█", "█." }, mended = { "█.█", "█.█" } },
}) do
  local file = vim.fn.tempname() .. "." .. case.extension
  vim.fn.writefile(case.wrong, file)
  vim.cmd.edit({ file, bang = true })

  wait_for(case.code, function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.code == case.code, vim.inspect(found))

  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({ apply = true })
  wait_for("its quick fix", function() return #vim.diagnostic.get(0) == 0 end)
  local lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
  assert(vim.deep_equal(lines, case.mended), vim.inspect(lines))
  print(case.code .. ": reported and mended\n")
end

local untidy = vim.fn.tempname() .. ".bf"
vim.fn.writefile({ "+[ 🙂", ">+<-]" }, untidy, "b") -- With no final newline.
vim.cmd.edit({ untidy, bang = true })
wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
vim.lsp.buf.format({ timeout_ms = 30000 })
local formatted = vim.api.nvim_buf_get_lines(0, 0, -1, true)
assert(vim.deep_equal(formatted, { "+[ 🙂", "  >+<-", "]" }), vim.inspect(formatted))
print("formatted\n")
