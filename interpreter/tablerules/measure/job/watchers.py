"""Sets up, as plain objects, the parts of the job that only a playtest has."""

from tablerules.compiler.wasm.build import Build
from tablerules.compiler.wasm.flow_code import SOURCE, Watch
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.fast.runtime.rules import NOBODY
from tablerules.measure.job import causes, ledger, roles
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.card_uses import picked_type, zones_in
from tablerules.measure.rows.layout import Layout, each_look, plain
from tablerules.measure.rows.subjects import PLACED, SHARED, Subjects
from tablerules.model.ir.steps import NO_ACTION, CheckedAction
from tablerules.model.types import NUMBER, PLAYER, CardType, FaceOf, MapOf, ZoneOf, certain


def watch(layout: Layout, counted: list[Span]) -> Watch:
    accounts = layout.accounts
    variables = {one: number for number, one in enumerate(accounts.variables)}
    return Watch(
        [*counted, *filter(None, [layout.opening.end])], accounts.spans, variables, accounts.actions
    )


def role_tracker(build: Build, layout: Layout, recorder: r.Recorder) -> roles.RoleTracker:
    opening = layout.opening
    if opening.end is None:
        return plain(roles.RoleTracker, recorder=recorder)
    return plain(
        roles.RoleTracker,
        recorder=recorder,
        traits=[
            plain(roles.TraitFacts, what=one.what, places=one.places, by_kind=one.by_kind)
            for one in opening.traits
        ],
        column=layout.traits.start,
        openings=build.program.counts[build.program.counted[opening.end] :][:1],
    )


def ledger_for(build: Build, layout: Layout) -> ledger.Ledger:
    accounts, rules, actions = layout.accounts, layout.rules, build.program.actions
    resources, entries, kinds = len(accounts.resources), len(accounts.entries), len(rules.kinds) + 1
    zones = [range(0), *(accounts.zones.get(one, range(0)) for one in rules.zone_kinds.values())]
    return plain(
        ledger.Ledger,
        accounts=[
            plain(
                ledger.Account,
                slot=variable.first,
                owners=len(variable.owners),
                is_joint=variable.per is not PLAYER,
                resource=own.start,
                goods=len(own) if isinstance(certain(variable.type), MapOf) else 0,
                amounts=[0] * len(variable.owners) * len(own),
            )
            for variable, own in accounts.variables.items()
        ],
        zones=[plain(ledger.ZoneAccount, resource=own.start, kinds=len(own)) for own in zones],
        kind_places=accounts.kind_places,
        sources=[
            plain(
                ledger.SourceFacts,
                entry=entry,
                picks=[plain(ledger.PickFacts, how=how, values=values) for how, values in picks],
                latest=entry,
                seat=NOBODY,
            )
            for entry, picks, *_ in accounts.sources
        ],
        actions=[
            NOBODY if one.number == NO_ACTION else accounts.actions[one.procedure.name]
            for one in actions
        ],
        is_bid=[all(picked_type(x) is NUMBER for x in one.choices) for one in actions],
        source=build.program.counts[SOURCE:][:1],
        resources=resources,
        counts=[0] * entries * ledger.COUNTS,
        flows=[0] * entries * resources * ledger.FLOWS,
        within=[0] * entries,
        sold=[0] * kinds,
        prices=[0] * kinds * resources,
        offered_in=[0] * entries,
        waiting=[plain(ledger.Use) for _ in range(rules.players)],
        used_in=[0] * entries * rules.players,
        stakes=[0] * rules.players * resources,
        staked_in=[0] * rules.players,
        lots=[0] * rules.players,
        shown_by=[0] * sum(len(one.copies) for one in rules.kinds),
        paid=[0] * rules.players * resources,
    )


def causes_for(build: Build, layout: Layout, recorder: r.Recorder) -> causes.Causes:
    subjects = layout.subjects
    return plain(
        causes.Causes,
        recorder=recorder,
        subjects=len(subjects.listed),
        looks=[subjects.of_look(kind, face) for kind, face in each_look(layout.rules)],
        actions=[_topic(subjects, action) for action in build.program.actions],
        offered_in=[0] * len(subjects.listed),
        mixing=[0] * len(recorder.cards),
        pools=[0] * len(subjects.listed),
        even=[1.0] * MOVES_PER_DECISION,
        scratch=[0.0] * MOVES_PER_DECISION,
    )


def _topic(subjects: Subjects, action: CheckedAction) -> causes.ActionTopic:
    handling, stages = subjects.handling(action), list[causes.StageTopic]()
    for place, choice in enumerate(action.choices):
        type_, values = picked_type(choice), subjects.of_values(action, place)
        what, judged_from = causes.NOTHING_JUDGED, subjects.judged_from(action, place)
        if handling.roles[place] and zones_in(choice.source):
            what = causes.CARDS if isinstance(type_, CardType) else causes.FACES
        elif isinstance(type_, FaceOf) and stages and stages[-1].what == causes.CARDS:
            what, judged_from = causes.FACES, stages[-1].judged_from
            earlier = action.choices[place - 1]
            if not (earlier.size or earlier.sets or choice.size or choice.sets):
                stages[-1].what = causes.FACED_CARDS
        elif isinstance(type_, ZoneOf) and handling.supplies & zones_in(choice.source):
            what, judged_from = causes.PILES, SHARED | PLACED
        if values:
            what = causes.SPACES if isinstance(type_, ZoneOf) else causes.VALUES
        stages.append(
            plain(
                causes.StageTopic,
                what=what,
                judged_from=judged_from,
                values=values,
                are_gains=bool(handling.supplies),
            )
        )
    return plain(causes.ActionTopic, subject=subjects.of_action(action), stages=stages)
