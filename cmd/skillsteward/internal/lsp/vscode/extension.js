const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// A server checks one library, so each folder of the workspace gets its own.
const clients = new Map();

function start(folder) {
  const command = vscode.workspace.getConfiguration("skillsteward").get("path");
  const client = new LanguageClient("skillsteward", { command, args: ["lsp"] }, {
    workspaceFolder: folder,
    documentSelector: [{ scheme: "file", pattern: new vscode.RelativePattern(folder, "**") }],
  });
  clients.set(folder.uri.toString(), client);
  client.start();
}

function stop(uri) {
  const client = clients.get(uri);
  clients.delete(uri);
  return client?.isRunning() ? client.stop() : undefined;
}

exports.activate = (context) => {
  vscode.workspace.workspaceFolders?.forEach(start);
  context.subscriptions.push(vscode.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    removed.forEach((folder) => stop(folder.uri.toString()));
    added.forEach(start);
  }));
};

exports.deactivate = () => Promise.all([...clients.keys()].map(stop));
