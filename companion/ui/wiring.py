"""Every tab, page, command and menu of the window, in the order that they are shown."""

from companion.campaign.core.reader import Place
from companion.campaign.party.sheet import Sheet
from companion.rules.party.whereabouts import Status
from companion.store.party import Role
from companion.ui.core.declarations import Command, Page, Parts, PersonCommand, Tab

TABS = (
    Tab("party", "Party", "account-group", "party.roster:Party"),
    Tab("retainers", "Retainers", "shield-account", "retainers.roster:Retainers"),
    Tab(
        "treasury",
        "Treasury",
        "treasure-chest",
        pages=(
            Page("purses", "Purses", "treasury.purses:Purses"),
            Page("hoard", "Hoards", "treasury.hoard:HoardPage"),
            Page("downtime", "Downtime and shop", "treasury.spending.town:Town", also=("shop",)),
            Page("items", "Items", "treasury.items:Items"),
            Page(
                "holdings",
                "Holdings and debts",
                "treasury.holdings:Holdings",
                also=("deposits", "strongholds", "goals", "debts", "payments", "estates"),
            ),
            Page("ledger", "Ledger", "treasury.ledger:Ledger"),
        ),
    ),
    Tab(
        "research",
        "Research",
        "book-open-variant",
        pages=(
            Page("projects", "Projects", "research.projects:Projects"),
            Page("books", "Spell books", "research.spell_books:SpellBooks", also=("grimoires",)),
            Page("designer", "Spell designer", "research.designer:Designer"),
        ),
    ),
    Tab(
        "holy_water",
        "Holy water",
        "bottle-tonic-plus",
        pages=(
            Page("shrines", "Shrines", "holy_water.shrines:Shrines", also=("planner",)),
            Page("vials", "Vials", "holy_water.vials:Vials"),
        ),
    ),
    Tab(
        "monsters",
        "Monsters",
        "spider",
        pages=(
            Page("bestiary", "Bestiary", "monsters.bestiary:Bestiary"),
            Page("builder", "Builder", "monsters.builder:Builder"),
            Page(
                "lairs",
                "Lairs and captives",
                "monsters.lairs_and_captives:LairsAndCaptives",
                also=("captives",),
            ),
            Page("proving", "Proving ground", "monsters.proving:ProvingGround"),
        ),
    ),
    Tab("tables", "Tables", "dice-multiple", "tables.page:Tables"),
    Tab(
        "screen",
        "Screen",
        "dice-d20",
        pages=(
            Page("rolls", "Rolls", "screen.rolls:Rolls"),
            Page("fight", "Fight", "screen.fight:FightPage"),
            Page("command", "Command", "screen.command:CommandPage"),
            Page("reference", "Rules", "screen.reference:Reference"),
        ),
    ),
    Tab(
        "journal",
        "Journal",
        "notebook",
        pages=(
            Page("sessions", "Sessions", "journal.sessions:Sessions"),
            Page("notes", "Notebook", "journal.notes:Notes"),
            Page("calendar", "Calendar", "journal.calendar:Calendar", also=("reminders",)),
            Page("next", "Next session", "journal.next_session:NextSession"),
        ),
    ),
    Tab("record", "Record session", view="journal.record:RecordSession"),
    Tab("rules", "House rules", view="house_rules.page:HouseRules"),
)
OPTIONAL_TABS = ("retainers", "research", "holy_water", "monsters", "tables", "screen")

COMMANDS = {
    # The window's own, which `shell/menus.py` carries out.
    "new_campaign": Command("New campaign…", "", ("Ctrl+N",), needs_campaign=False),
    "open": Command("Open…", "", ("Ctrl+O",), needs_campaign=False),
    "open_recent": Command("Open recent", needs_campaign=False),
    "open_sample": Command("Open the sample campaign", needs_campaign=False),
    "backups": Command("Backups…"),
    "close": Command("Close campaign", "", ("Ctrl+W",)),
    "quit": Command("Quit", "", ("Ctrl+Q",), needs_campaign=False),
    "undo": Command("Undo", "", ("Ctrl+Z",)),
    "redo": Command("Redo", "", ("Ctrl+Shift+Z", "Ctrl+Y")),
    "watching": Command("Players are watching", "", ("Ctrl+Shift+H",), needs_campaign=False),
    "appearance": Command("Appearance", needs_campaign=False),
    "tabs": Command("Tabs in this campaign"),
    "manual": Command("Manual for this page", "", ("F1",), needs_campaign=False),
    "check": Command("Check the campaign", "shell.checking:check_campaign"),
    "find": Command("Find anything…", "shell.finder:Finder", ("Ctrl+K",)),
    "advance": Command("Advance time…", "shell.clock:AdvanceTime", ("Ctrl+T",)),
    "due": Command("What is due…", "shell.clock:DueList", ("Ctrl+D",)),
    **{
        f"go_{tab.key}": Command(tab.label, Place(tab.key), (f"Ctrl+{number}",))
        for number, tab in enumerate((tab for tab in TABS if tab.icon), 1)
    },
    # The subjects'.
    "house_rules": Command("House rules", Place("rules"), ("Ctrl+,",)),
    "new_character": Command("New character…", "party.newcomers:NewCharacter"),
    "roll_character": Command("Roll a character", "party.newcomers:roll_one"),
    "buy_kit": Command("Buy a starting kit…", "party.kits:kit_dialog"),
    "drain": Command("Drain levels…", "party.drain:drain_levels"),
    "record_session": Command("Record session", Place("record"), ("Ctrl+R",)),
    "add_reminder": Command("Add a reminder…", "journal.reminders:ReminderDialog"),
    "new_note": Command("New note…", "journal.notes:new_note"),
    "past_session": Command("Add a past session…", "journal.notes:new_past_session"),
    "import_notes": Command("Import a folder of notes…", "importing.notes:import_notes"),
    "backdate": Command("Book under an earlier date…", "journal.backdate:Backdate"),
    "award_party": Command("Award the party…", "journal.award:award_the_party"),
    "xp_statement": Command("XP statement…", "treasury.statement:StatementDialog"),
    "award_xp": Command("Award or remove XP…", "treasury.moving_money:award_xp"),
    "record_death": Command("Record a death…", "treasury.deaths:record_death"),
    "raise_dead": Command("Raise from the dead…", "treasury.deaths:raise_dead"),
    "opening_balances": Command("Opening balances…", "treasury.opening:OpeningBalances"),
    "add_retainer": Command("Add a retainer…", "retainers.newcomers:NewRetainer"),
    "check_morale": Command("Check morale…", "retainers.morale:MoraleDialog"),
    "hire": Command("Hire or advertise", Place("retainers", "employer")),
    "correct": Command("Correct", "corrections.lines:dialog_for"),
    "correct_days": Command("Correct the days", "corrections.sessions:days_dialog"),
    "research": Command("Research a spell…", "research.new_project:new_project"),
    "make_item": Command("Make a scroll or potion…", "research.crafting:make_item"),
    "add_scroll": Command("Add a scroll…", "research.crafting:add_scroll"),
    "enter_spells": Command("Enter spells…", "research.opening:enter_spells"),
    "found_shrine": Command("Found a shrine…", "holy_water.shrine_dialogs:found"),
    "plan_rituals": Command("Plan holy water rituals…", "holy_water.planner:Planner"),
    "use_vial": Command("Use a vial of holy water", Place("holy_water", "vials")),
    "add_foes": Command("Add foes to a fight…", "screen.mustering:add_foes"),
    "fight_against": Command("Fight them", "screen.mustering:fight_against"),
    "roll_table": Command("Roll a table", "tables.result_view:roll_table"),
    "show_result": Command("Show a result", "tables.result_view:show_result"),
    "new_table": Command("New table…", "tables.editor:new_table"),
    "edit_table": Command("Edit a table", "tables.editor:edit_table"),
    "import_tables": Command("Import random tables…", "tables.importing:import_tables"),
    "save_screen": Command("Save the referee's screen as PDF…", "screen.reference:print_screen"),
    "import": Command("Import…", "importing.dialog:ImportDialog", ("Ctrl+I",)),
    "paste": Command("Paste anything", "importing.dialog:take", ("Ctrl+V",)),
    "export": Command("Export…", "exporting:ExportDialog", ("Ctrl+E",)),
    "publish": Command("Publish the players' site", "exporting:publish_site"),
    "stock_level": Command("Stock a dungeon level…", "tables.stocking:StockDialog"),
    "rooms": Command("Rooms…", "tables.stocking:RoomsDialog"),
    "print_key": Command("Print the key…", "exporting:export_key"),
    "print_sheet": Command("Print the sheet…", "exporting:export_sheet"),
}

# Each menu's groups of commands, which a line sets apart.
MENUS = {
    "File": (
        ("new_campaign", "open", "open_recent", "open_sample"),
        ("import", "import_tables", "import_notes", "export", "publish", "save_screen"),
        ("backups", "check"),
        ("close", "quit"),
    ),
    "Edit": (("undo", "redo", "find", "paste"),),
    "Campaign": (
        ("advance", "due", "record_session", "award_party"),
        ("new_character", "roll_character", "add_retainer", "check_morale"),
        ("research", "make_item", "add_scroll", "found_shrine", "plan_rituals", "use_vial"),
        ("drain", "record_death", "add_reminder", "backdate", "opening_balances"),
        ("new_note", "past_session", "stock_level", "new_table"),
        ("house_rules",),
    ),
    "View": (
        tuple(f"go_{tab.key}" for tab in TABS if tab.icon),
        ("watching", "appearance", "tabs"),
    ),
    "Help": (("manual",),),
}


def _is_alive(who: Sheet) -> bool:
    return who.status is not Status.DEAD


def _may_hire(who: Sheet) -> bool:
    return who.role is Role.CHARACTER and who.status not in (Status.DEAD, Status.RETIRED)


PARTS = Parts(
    COMMANDS,
    person_menu=(
        PersonCommand("research", lambda who: any(one.spell_slots for one in who.standings)),
        PersonCommand("make_item", lambda who: bool(who.as_a("magic-user"))),
        PersonCommand("buy_kit", lambda who: bool(who.standing) and _is_alive(who)),
        PersonCommand("hire", _may_hire),
        PersonCommand("award_xp", lambda who: bool(who.standing)),
        PersonCommand("drain", _is_alive),
        PersonCommand("record_death", _is_alive),
        PersonCommand("raise_dead", lambda who: not _is_alive(who)),
        PersonCommand("print_sheet"),
    ),
    sheet=(
        "treasury.sheet:DeathPart",
        "party.new_level:NewLevelPart",
        "party.drain:DrainPart",
        "research.sheet:Spells",
        "retainers.sheet:Staff",
        "treasury.spend:SpendPart",
        "treasury.sheet:DebtsPart",
        "treasury.spending.sheet:Plans",
        "treasury.sheet:Lately",
    ),
    sheet_pages=(Page("gear", "Gear", "gear.page:GearPage"),),
    steps_while_out=(
        "journal.award:AwardStep",
        "treasury.hoard:HoardStep",
        "tables.levels:RoomsCleared",
        "party.drain:DrainStep",
        "retainers.record:TreatmentStep",
        "gear.record_step:SuppliesUsed",
        "holy_water.record_step:VialsUsed",
    ),
    steps_in_town=("treasury.spending.downtime:DowntimeStep",),
    note=("tables.levels:KeyStrip",),
)
