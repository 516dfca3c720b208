// Starts `tablerules lsp` once a ruleset is open. All the help itself comes from that server.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const WINDOWS = process.platform === "win32";
const PROGRAM = WINDOWS ? "tablerules.exe" : "tablerules";
// A first guess, so that other YAML starts nothing. The server has the last word on each file.
const LIKE_A_RULESET = /^["']?(players|play|scoring)["']? *:/m;
const LIKE_A_VARIANT = /^extends *:/m;

/** @type {LanguageClient | undefined} */
let client;
let hasComplained = false;

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidChangeTextDocument((event) => consider(event.document)),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("tablerules")) restart();
    }),
    vscode.commands.registerCommand("tablerules.restart", restart),
  );
  vscode.workspace.textDocuments.forEach(consider);
}

async function deactivate() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

async function restart() {
  await deactivate();
  hasComplained = false;
  vscode.workspace.textDocuments.forEach(consider);
}

/** @param {vscode.TextDocument} document */
function consider(document) {
  if (client || hasComplained || document.languageId !== "yaml") return;
  const text = document.getText();
  const isLikely = LIKE_A_RULESET.test(text) || /\.examples\.ya?ml$/.test(document.fileName);
  if (!isLikely && !LIKE_A_VARIANT.test(text)) return;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = findCommand(folder);
  if (command) start(command, folder ?? path.dirname(document.fileName));
  // Other tools have an `extends` too, and their users should hear nothing of us.
  else if (isLikely) complain();
}

/**
 * @param {string} command
 * @param {string} folder
 */
function start(command, folder) {
  const documentSelector = [
    { scheme: "file", language: "yaml" },
    { scheme: "untitled", language: "yaml" },
    { scheme: "file", pattern: "**/*.{csv,tsv}" },
  ];
  const server = { command, args: ["lsp"], options: { cwd: folder } };
  client = new LanguageClient("tablerules", "tablerules", server, { documentSelector });
  client.start().catch(() => {}); // the client has shown why
}

/** @param {string | undefined} folder */
function findCommand(folder) {
  const chosen = vscode.workspace.getConfiguration("tablerules").get("command", "").trim();
  const searched = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  // pipx and uv install here, and an editor that is started from the desktop may not look here.
  searched.push(path.join(os.homedir(), ".local", "bin"));
  if (folder && vscode.workspace.isTrusted) {
    searched.unshift(chosen ? folder : path.join(folder, ".venv", WINDOWS ? "Scripts" : "bin"));
  }
  const name = chosen.replace(/^~(?=[\\/])/, os.homedir()) || PROGRAM;
  return searched
    .map((place) => path.resolve(place, name))
    .flatMap((file) => (WINDOWS ? [file, `${file}.exe`] : [file]))
    .find(isFile);
}

/** @param {string} file */
function isFile(file) {
  try {
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

async function complain() {
  hasComplained = true;
  const message = "The tablerules command was not found. Install it, or say where it is.";
  const answer = await vscode.window.showWarningMessage(message, "Open the setting", "Try again");
  if (answer === "Try again") await restart();
  else if (answer) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "tablerules.command");
  }
}

module.exports = { activate, deactivate };
