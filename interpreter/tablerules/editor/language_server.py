"""Answers an editor's requests, and checks each ruleset when its author pauses."""

import asyncio
import gc
import logging
import os
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile
from tablerules.editor import descriptions, diagnostics
from tablerules.editor.completion.items import complete
from tablerules.editor.open_files import path_of
from tablerules.editor.outline import outline
from tablerules.editor.project import Project
from tablerules.editor.quick_fixes import fixes
from tablerules.editor.references import CannotRename, Family, definitions
from tablerules.editor.symbol_index import SymbolIndex
from tablerules.editor.symbol_table import Occurrence, Symbol
from tablerules.source.yaml.tree_builder import parse_yaml

# In seconds: before a check, before the slower checks, and between looks at files on the disk.
_PAUSE, _LONG_PAUSE, _WATCH = 0.03, 0.7, 1.0
_QUICK_FIX = types.CodeActionKind.QuickFix
Place = types.TextDocumentPositionParams | types.HoverParams | types.DefinitionParams
Named = Place | types.ReferenceParams | types.RenameParams | types.PrepareRenameParams


class RequestRefused(JsonRpcException):
    """An answer for the author to read, and no fault of the server."""

    CODE = types.LSPErrorCodes.RequestFailed


class RulesetServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would end a line at characters at which editors do not.
        super().__init__("tablerules", version("tablerules"), types.TextDocumentSyncKind.Full)
        self.project = Project()
        self._timer: asyncio.TimerHandle | None = None
        self._published: dict[Path, tuple[str, list[types.Diagnostic]]] = {}
        self._changed: dict[Path, int] = {}  # the versions that have had no answer yet

    def changed(self, uri: str, text: str, number: int) -> None:
        if path := self.project.documents.path(uri):
            self.project.put(path, uri, text)
            if path in self.project.owners:
                self._changed[path] = number
            self.wake(_PAUSE)

    def wake(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._work)

    def _work(self) -> None:
        """Does one thing at a time, so that a request waits for no more than that."""
        project = self.project
        self.wake(_WATCH)
        project.notice_saved_files()
        shallow = [one for one in project.current.values() if not one.is_deep]
        if unchecked := project.unchecked():
            edited = [project.owners.get(path) for path in self._changed]
            project.analysis(min(unchecked, key=lambda one: one not in edited))
            self.wake(0 if unchecked[1:] else _LONG_PAUSE)
        elif self._changed:  # a request has had it checked already
            self.wake(_LONG_PAUSE)
        elif shallow:
            shallow[0].deepen()
            self.wake(0)
        else:
            return
        self.publish()
        # A check leaves megabytes of garbage in circles, and now nobody is waiting.
        gc.collect()

    def publish(self) -> None:
        project, documents = self.project, self.project.documents
        shown = diagnostics.by_file(list(project.current.values()), documents)
        unchecked = project.unchecked()
        for path in {*shown, *self._published, *self._changed}:
            if project.owners.get(path) in unchecked:
                continue
            uri, before = self._published.pop(path, (documents.uri(path), []))
            found, number = shown.get(path, []), self._changed.pop(path, None)
            if uri != documents.uri(path) and before:
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
                before = []
            uri = documents.uri(path)
            if found != before or number is not None:
                message = types.PublishDiagnosticsParams(uri, found, number)
                self.text_document_publish_diagnostics(message)
            if found:
                self._published[path] = uri, found

    def own(self, uri: str) -> Path | None:
        """The file's path, or None if it is no part of a ruleset."""
        path = self.project.documents.path(uri)
        return path if path in self.project.owners else None

    def occurrence(self, params: Named) -> tuple[SymbolIndex, Occurrence] | None:
        path = self.own(params.text_document.uri)
        if path is None:
            return None
        index = self.project.index(self.project.owners[path])
        found = index.at(path, self.project.documents.offset(path, params.position))
        return (index, found) if found else None


_server = RulesetServer()


def serve() -> None:
    log = logging.StreamHandler()
    log.setLevel(logging.ERROR)
    log.addFilter(lambda one: not (one.exc_info and isinstance(one.exc_info[1], RequestRefused)))
    logging.getLogger().addHandler(log)
    gc.freeze()
    # A copy, because pygls closes it.
    _server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))


@_server.feature(types.INITIALIZE)
def _initialize(ls: RulesetServer, params: types.InitializeParams) -> None:
    ls.project.documents.codec = ls.workspace.position_codec
    # A ruleset may read the files under the working directory, which here is the project's folder.
    roots = [*(folder.uri for folder in params.workspace_folders or ()), params.root_uri or ""]
    if root := ls.project.documents.path(roots[0]):
        with suppress(OSError):
            os.chdir(root)


@_server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: RulesetServer, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    ls.changed(document.uri, document.text, document.version)


@_server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _edited(ls: RulesetServer, params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    ls.changed(document.uri, ls.workspace.get_text_document(document.uri).source, document.version)


@_server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: RulesetServer, params: types.DidCloseTextDocumentParams) -> None:
    if path := ls.project.documents.path(params.text_document.uri):
        ls.project.close(path)
        ls.publish()
        ls.wake(_PAUSE)


@_server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "$"])
)
def _completion(ls: RulesetServer, params: types.CompletionParams) -> types.CompletionList | None:
    path = ls.own(params.text_document.uri)
    if path is None or path in ls.project.sheets():
        return None
    offset = ls.project.documents.offset(path, params.position)
    return types.CompletionList(False, complete(ls.project, path, offset))


@_server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(ls: RulesetServer, params: types.HoverParams) -> types.Hover | None:
    found = ls.occurrence(params)
    words = descriptions.hover(*found) if found else None
    if not found or not words:
        return None
    content = types.MarkupContent(types.MarkupKind.Markdown, words)
    return types.Hover(content, ls.project.documents.range(found[1].span))


@_server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: RulesetServer, params: types.DefinitionParams) -> list[types.Location] | None:
    documents, found = ls.project.documents, ls.occurrence(params)
    if found and found[1].identity:
        spans = definitions(found[0], found[1].identity, found[1].span)
        return [*map(documents.location, spans)] or None
    path = ls.own(params.text_document.uri)
    file = path and ls.project.file_named_at(path, documents.offset(path, params.position))
    start = types.Position(0, 0)
    return [types.Location(documents.uri(file), types.Range(start, start))] if file else None


def _symbol(ls: RulesetServer, params: Named) -> tuple[SymbolIndex, Occurrence, Symbol] | None:
    found = ls.occurrence(params)
    symbol = found[0].table.symbols.get(found[1].identity or ()) if found else None
    return (*found, symbol) if found and symbol else None


@_server.feature(types.TEXT_DOCUMENT_REFERENCES)
def _references(ls: RulesetServer, params: types.ReferenceParams) -> list[types.Location] | None:
    found = _symbol(ls, params)
    if found is None:
        return None
    index, _, symbol = found
    places = Family(ls.project, index.analysis.path, symbol.identity).places()
    if not params.context.include_declaration:
        declaration = path_of(symbol.span.file), symbol.span.start
        places = [span for span in places if (path_of(span.file), span.start) != declaration]
    return [*map(ls.project.documents.location, places)]


@_server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(ls: RulesetServer, params: types.PrepareRenameParams) -> types.Range | None:
    found = _symbol(ls, params)
    return ls.project.documents.range(found[1].span) if found else None


@_server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(ls: RulesetServer, params: types.RenameParams) -> types.WorkspaceEdit | None:
    found, documents = _symbol(ls, params), ls.project.documents
    if found is None:
        return None
    index, _, symbol = found
    try:
        family = Family(ls.project, index.analysis.path, symbol.identity)
        renaming = family.renamed(symbol, params.new_name.strip())
    except CannotRename as refusal:
        raise RequestRefused(f"Not renamed: {refusal}.") from None
    if renaming.warning:
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Warning, renaming.warning))
    changes: dict[str, list[types.TextEdit]] = {}
    for span, text in renaming.edits:
        location = documents.location(span)
        changes.setdefault(location.uri, []).append(types.TextEdit(location.range, text))
    return types.WorkspaceEdit(changes)


@_server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(
    ls: RulesetServer, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | None:
    path, documents = ls.own(params.text_document.uri), ls.project.documents
    if path is None or path in ls.project.sheets():
        return None
    try:
        tree = parse_yaml(SourceFile(str(path), documents.text(path)), [])
    except RulesetError:
        return None
    return outline(tree, ls.project.root_of(path), documents.range)


@_server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX]))
def _quick_fixes(
    ls: RulesetServer, params: types.CodeActionParams
) -> list[types.CodeAction] | None:
    path, documents = ls.own(params.text_document.uri), ls.project.documents
    if path is None:
        return None
    first, last = (documents.offset(path, one) for one in (params.range.start, params.range.end))
    actions = []
    for found in ls.project.analysis(ls.project.owners[path]).diagnostics:
        span = found.span
        if path_of(span.file) != path or span.end < first or last < span.start:
            continue
        offered = list(fixes(found))
        for fix in offered:
            edit = types.TextEdit(documents.range(fix.span), fix.text)
            action = types.CodeAction(
                fix.title,
                _QUICK_FIX,
                [diagnostics.convert(found, documents)],
                is_preferred=len(offered) == 1,
                edit=types.WorkspaceEdit({params.text_document.uri: [edit]}),
            )
            actions.append(action)
    return actions
