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
  { extension = "bfs", code = "unknown-name", wrong = { 'print("🙂"); pritn(1);' },
    mended = { 'print("🙂"); print(1);' } },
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

dofile("editors/neovim/boustro.lua")
local source = vim.fn.tempname() .. ".bf"
vim.fn.writefile({ "🙂 ++[", "  >+<-", "]>." }, source)
vim.cmd.edit({ source, bang = true })
vim.cmd.BoustroMap()
local map = vim.api.nvim_win_get_buf(vim.fn.win_getid(2))

local function expect_map(line, column, row, cell)
  vim.api.nvim_win_set_cursor(0, { line, column })
  -- A script has no main loop to notice the move.
  vim.api.nvim_exec_autocmds("CursorMoved", {})
  wait_for(row, function()
    local mark = vim.api.nvim_buf_get_extmarks(map, -1, 0, -1, { details = true })[1]
    local text = mark and vim.api.nvim_buf_get_lines(map, mark[2], mark[2] + 1, true)[1]
    return text and text:find(row, 1, true) and text:sub(mark[3] + 1, mark[4].end_col) == cell
  end)
end

expect_map(1, 7, "0,0 → 1:3-3:3  + +►[◄> + < - ] > .", "[")
expect_map(3, 2, "] >►.◄", ".")
vim.api.nvim_buf_set_text(0, 1, 2, 1, 2, { "," })
expect_map(2, 2, "+ + [►,◄> +", ",")
vim.cmd.only()
print("map: follows the cursor and an edit\n")

-- No package registry has nvim-dap, so its checkout must be named.
if not vim.env.BOUSTRO_NVIM_DAP then return print("debugger: skipped, since BOUSTRO_NVIM_DAP is not set\n") end
vim.opt.runtimepath:append(vim.env.BOUSTRO_NVIM_DAP)
assert(loadstring(manual:match('```lua\n(local dap.-)```')))()
local dap, stops = require("dap"), 0
dap.listeners.after.scopes.test = function() stops = stops + 1 end

local function ask(command, arguments)
  local answer
  dap.session():request(command, arguments, function(failure, body) answer = failure or body end)
  wait_for(command, function() return answer ~= nil end)
  return answer
end

local function expect_stop(motion, expression, expected)
  local before = stops
  motion()
  wait_for("a stop", function() return stops > before end)
  local found = ask("evaluate", { expression = expression, context = "repl" }).result
  assert(found == expected, ("%s is %s, not %s"):format(expression, found, expected))
end

vim.fn.writefile({ "++++++++[", "  >++<", "  -", "]>." }, source)
vim.cmd.edit({ source, bang = true })
vim.api.nvim_win_set_cursor(0, { 3, 0 })
dap.set_breakpoint("[1] > 4", "% 2")
expect_stop(function() dap.run(dap.configurations.brainfuck[1]) end, "[1]", "8")
expect_stop(dap.continue, "[1]", "12")
assert(ask("setVariable", { variablesReference = 1, name = "[1]", value = "'A'" }).value == "65 'A'")
expect_stop(dap.step_back, "[1]", "12")
expect_stop(dap.continue, "[1]", "65 'A'")
dap.clear_breakpoints()
ask("setDataBreakpoints", { breakpoints = { { dataId = "[1]", accessType = "read" } } })
expect_stop(dap.continue, "written == 1 && [1] == 'E'", "true")
dap.terminate()
print("debugger: a condition, a hit count, a cell set and a read\n")
