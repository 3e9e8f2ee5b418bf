-- `:BoustroMap` shows the map of the current file beside it, and marks the cell under the cursor.
-- Copy this file to `~/.config/nvim/plugin/`.

local api = vim.api
local marks = api.nvim_create_namespace("boustro")
local PAUSE_MS = 30

---@param window integer
---@param page {text: string, mark: lsp.Range?}
---@param encoding string
local function show(window, page, encoding)
  local buffer, lines = api.nvim_win_get_buf(window), vim.split(page.text, "\n", { trimempty = true })
  vim.bo[buffer].modifiable = true
  api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable = false
  api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
  if type(page.mark) ~= "table" then return end
  local line = page.mark.start.line
  local function byte(position) return vim.str_byteindex(lines[line + 1], encoding, position.character, false) end
  local column = byte(page.mark.start)
  api.nvim_buf_set_extmark(buffer, marks, line, column, { end_col = byte(page.mark["end"]), hl_group = "IncSearch" })
  api.nvim_win_set_cursor(window, { line + 1, column })
end

local function open()
  local buffer = api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = "wipe"
  local window = api.nvim_open_win(buffer, false, { split = "right", style = "minimal" })
  vim.wo[window].wrap = false
  vim.wo[window].winfixbuf = true

  local function update()
    -- Neovim sends a buffer's pending edits before a request only if it has the real number, and not 0.
    local source = api.nvim_get_current_buf()
    local client = vim.lsp.get_clients({ bufnr = source, name = "boustro" })[1]
    if not (client and api.nvim_win_is_valid(window)) then return end
    local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
    params.columns = api.nvim_win_get_width(window)
    client:request("workspace/executeCommand", { command = "boustro.map", arguments = { params } }, function(_, page)
      if page and api.nvim_win_is_valid(window) then show(window, page, client.offset_encoding) end
    end, source)
  end

  local latest = 0
  local events = { "BufEnter", "CursorMoved", "CursorMovedI", "LspAttach", "TextChanged", "TextChangedI", "WinResized" }
  api.nvim_create_autocmd(events, {
    callback = function()
      latest = latest + 1
      local this = latest
      vim.defer_fn(function() if this == latest then update() end end, PAUSE_MS)
      -- True deletes this autocommand.
      return not api.nvim_win_is_valid(window)
    end,
  })
  update()
end

api.nvim_create_user_command("BoustroMap", open, { desc = "Show the map of this file beside it" })
