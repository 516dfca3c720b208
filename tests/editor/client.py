"""pygls' own client, talking to `tablerules lsp` in another process, behind plain calls."""

import asyncio
import re
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

from commands import COMMAND

CURSOR = "‸"
_PATIENCE = 60
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, folder, encoding="utf-16"):
        self.folder, self.encoding = Path(folder), encoding
        self.texts, self.shown, self.messages = {}, {}, []
        self._versions, self._answered = {}, {}
        self._loop = asyncio.new_event_loop()
        self.client = self._wait(self._start())

    def _wait(self, coroutine):
        return self._loop.run_until_complete(asyncio.wait_for(coroutine, _PATIENCE))

    async def _start(self):
        client, self._news = LanguageClient("tests", "1"), asyncio.Event()

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            path = Path(to_fs_path(params.uri))
            self.shown[path] = list(params.diagnostics)
            self._answered[path] = params.version or self._answered.get(path)
            self._news.set()

        @client.feature(types.WINDOW_SHOW_MESSAGE)
        def told(params):
            self.messages.append(params.message)

        await client.start_io(*COMMAND, "lsp")
        self.process = client._server
        general = types.GeneralClientCapabilities(position_encodings=[self.encoding])
        capabilities = types.ClientCapabilities(general=general)
        await client.initialize_async(
            types.InitializeParams(capabilities, root_uri=self.folder.as_uri())
        )
        client.initialized(types.InitializedParams())
        return client

    def leave(self):
        """The server's exit status, and what it wrote to standard error."""

        async def leaving():
            await self.client.shutdown_async(None)
            self.client.exit(None)
            errors = await self.process.stderr.read()
            await self.client.stop()
            return self.process.returncode, errors.decode()

        try:
            return self._wait(leaving())
        finally:
            self._loop.close()

    def type(self, name, text):
        """Opens the file or changes it, without saving. A `‸` in the text is the cursor."""
        self.path = path = self.folder / name
        before, _, after = text.partition(CURSOR)
        lines = re.split("\r\n|\n", before)
        self.position = types.Position(len(lines) - 1, self._units(lines[-1]))
        text, uri = before + after, path.as_uri()
        version = self._versions[path] = self._versions.get(path, 0) + 1
        if path in self.texts:
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(
                    types.VersionedTextDocumentIdentifier(version, uri),
                    [types.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        else:
            item = types.TextDocumentItem(uri, "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text
        return self

    def close_all(self):
        for path in self.texts:
            document = types.TextDocumentIdentifier(path.as_uri())
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))
        self.texts = {}

    def until(self, condition):
        async def waiting():
            while not condition():
                self._news.clear()
                await self._news.wait()

        self._wait(waiting())

    def diagnostics(self):
        """Those for the text that was typed last."""
        self.until(lambda: self._answered.get(self.path) == self._versions[self.path])
        return self.shown[self.path]

    def ask(self, request, parameters, **more):
        async def asking():
            document = types.TextDocumentIdentifier(self.path.as_uri())
            send = getattr(self.client, f"text_document_{request}_async")
            return await send(parameters(text_document=document, **more))

        return self._wait(asking())

    def completions(self):
        found = self.ask("completion", types.CompletionParams, position=self.position)
        return found and sorted(found.items, key=lambda item: item.sort_text)

    def labels(self):
        return [item.label for item in self.completions()]

    def hover(self):
        found = self.ask("hover", types.HoverParams, position=self.position)
        return found and found.contents.value

    def definition(self):
        return self._places(self.ask("definition", types.DefinitionParams, position=self.position))

    def references(self):
        more = {"position": self.position, "context": types.ReferenceContext(True)}
        return self._places(self.ask("references", types.ReferenceParams, **more))

    def outline(self):
        return self.ask("document_symbol", types.DocumentSymbolParams)

    def fixes(self, diagnostic):
        context = types.CodeActionContext([diagnostic])
        return self.ask(
            "code_action", types.CodeActionParams, range=diagnostic.range, context=context
        )

    def rename(self, name):
        """The new text of each file, by its name."""
        more = {"position": self.position, "new_name": name}
        return self.applied(self.ask("rename", types.RenameParams, **more))

    def applied(self, edit):
        paths = {Path(to_fs_path(uri)): edits for uri, edits in edit.changes.items()}
        return {path.name: self.edited(path, edits) for path, edits in paths.items()}

    def edited(self, path, edits):
        text = self._text(path)
        spans = [(*self._indexes(text, one.range), one.new_text) for one in edits]
        for start, end, new in sorted(spans, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def marked(self, range_, path=None):
        text = self._text(path or self.path)
        return text[slice(*self._indexes(text, range_))]

    def _places(self, locations):
        """Each as its file's name, its line's number, and its text."""
        found = [(Path(to_fs_path(one.uri)), one.range) for one in locations or ()]
        return [(path.name, one.start.line + 1, self.marked(one, path)) for path, one in found]

    def _text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def _units(self, text):
        codec, size = _UNITS[self.encoding]
        return len(text.encode(codec)) // size

    def _indexes(self, text, range_):
        codec, size = _UNITS[self.encoding]
        lines = re.split("(?<=\n)", text)
        return [
            len("".join(lines[: one.line]))
            + len(lines[one.line].encode(codec)[: one.character * size].decode(codec))
            for one in (range_.start, range_.end)
        ]
