//! The flags that several subcommands share.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use clap::{Args, ValueEnum, value_parser};
use lockbase::input::{CodeSpec, Entry, Format, MoveSpec, PerWheel, PuzzleSpec, Reader};
use lockbase::internal::{Case, Printer};
use lockbase::{Generator, Layout, Limits};

use crate::failure::{Failure, Outcome};
use crate::terminal;

#[derive(Args, Clone)]
#[command(next_help_heading = "General")]
pub struct Common {
    /// Print JSON (JSON Lines for query, solve and pick)
    #[arg(long, global = true)]
    pub json: bool,
    /// Do not print progress or notes
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Use N threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Fail instead of using more than SIZE of memory, such as 512M or 4GiB [default: the available
    /// memory]
    #[arg(long, global = true, value_name = "SIZE")]
    pub max_memory: Option<ByteSize>,
    /// The name of the CSV column that holds the codes
    #[arg(long, global = true, value_name = "NAME")]
    pub column: Option<String>,
    /// The limits that all the work of one run shares.
    #[arg(skip)]
    pub limits: Limits,
}

impl Common {
    pub fn note(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            terminal::say("note", message);
        }
    }

    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new().limits(self.limits.clone());
        reader.column.clone_from(&self.column);
        if self.quiet { reader } else { reader.on_note(|note| terminal::say("note", note)) }
    }

    pub fn generator(&self, layout: LayoutArg) -> Generator {
        let generator = Generator::new().limits(self.limits.clone());
        match layout.chosen() {
            Some(layout) => generator.layout(layout),
            None => generator,
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum LayoutArg {
    /// Dense for small locks; compact for large locks, when it makes a smaller file
    #[default]
    Auto,
    /// Store every code's answer, for the fastest queries
    Dense,
    /// Store a formula and its exceptions, for the smallest files
    Compact,
}

impl LayoutArg {
    pub fn chosen(self) -> Option<Layout> {
        match self {
            Self::Auto => None,
            Self::Dense => Some(Layout::Dense),
            Self::Compact => Some(Layout::Compact),
        }
    }
}

#[derive(Args, Clone)]
pub struct LockArgs {
    /// The number of wheels [default: as --move, --grid or INPUT implies, or else 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    wheels: Option<u16>,
    /// The number of positions on each wheel, labelled 0-9 then A-Z [default: 10]
    #[arg(long, value_name = "K", value_parser = value_parser!(u8).range(2..=36))]
    positions: Option<u8>,
    /// The characters on each wheel, in order, such as NESW
    #[arg(long, value_name = "TEXT")]
    labels: Option<String>,
    /// Stop each wheel at its ends, so that 9 is not next to 0
    #[arg(long)]
    no_wrap: bool,
    /// A custom move, as the steps that each wheel turns, such as 1,1,0,-1; repeat for each move
    #[arg(long = "move", value_name = "OFFSETS", allow_hyphen_values = true, value_parser = offsets)]
    moves_of_lock: Vec<Offsets>,
    /// Allow the custom moves to be played only forward
    #[arg(long)]
    one_way: bool,
    /// Let one turn repeat a move any number of times, as in a word ladder
    #[arg(long)]
    any_amount: bool,
    /// The code that the lock starts at [default: the first label of every wheel]
    #[arg(long, value_name = "CODE")]
    start: Option<String>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Puzzle (these override INPUT, but --deadends adds to it)")]
pub struct PuzzleArgs {
    #[command(flatten)]
    lock: LockArgs,
    /// Use a Lights Out board of this size, such as 5x5, as the lock
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    grid: Option<String>,
    /// The cells that a press changes: plus, x, square, or rows such as .#./###/.#. [default: plus]
    #[arg(long, value_name = "PATTERN")]
    press: Option<String>,
    /// Make a press wrap around the edges of the grid
    #[arg(long)]
    torus: bool,
    /// Count turns from each code to the nearest of these goals, such as 0202,99*9, instead of from
    /// the start to each code
    #[arg(long = "goal", value_name = "LIST")]
    goals: Vec<String>,
    /// Dead ends to add, such as 0201,0101,9**9 (* matches any label)
    #[arg(long, value_name = "LIST")]
    deadends: Vec<String>,
    /// Treat every code that is not listed in FILE as a dead end, as in a word ladder
    #[arg(long, value_name = "FILE")]
    pub allowed: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The format of the input (not of the output)
    #[arg(long, value_enum, default_value_t)]
    format: FormatArg,
    /// Skip the JSON or TOML keys and the CSV columns with these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    ignore: Vec<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormatArg {
    /// Detect the format from the content; ambiguous input is an error
    #[default]
    Auto,
    /// A plain list, in which every number is a code
    List,
    /// CSV with any delimiter and standard quoting
    Csv,
    /// Like csv, but quotes are ordinary characters
    Tsv,
    /// JSON or JSON Lines
    Json,
    /// TOML
    Toml,
    /// The input format of UVa problem 10067
    Uva,
}

impl InputArgs {
    pub fn reader(&self, common: &Common) -> Reader {
        let mut reader = common.reader();
        reader.ignore.clone_from(&self.ignore);
        reader.format = match self.format {
            FormatArg::Auto => Format::Auto,
            FormatArg::List => Format::List,
            FormatArg::Csv => Format::Csv,
            FormatArg::Tsv => Format::Tsv,
            FormatArg::Json => Format::Json,
            FormatArg::Toml => Format::Toml,
            FormatArg::Uva => Format::Uva,
        };
        reader
    }
}

#[derive(Clone)]
struct Offsets(Vec<i32>);

fn offsets(text: &str) -> Result<Offsets, &'static str> {
    let offsets = text.split(',').map(|offset| offset.trim().parse()).collect::<Result<_, _>>();
    offsets.map(Offsets).map_err(|_| "expected a whole number for each wheel, such as 1,1,0,-1")
}

impl LockArgs {
    pub fn apply(self, mut reader: Reader) -> Reader {
        reader.one_way = self.one_way;
        let moves: Vec<_> =
            self.moves_of_lock.into_iter().map(|offsets| MoveSpec::new(offsets.0)).collect();
        let spec = &mut reader.spec;
        spec.wheels = self.wheels.map(usize::from);
        spec.positions = self.positions.map(|count| PerWheel::All(count.into()));
        spec.labels = self.labels.map(PerWheel::All);
        spec.wrap = self.no_wrap.then_some(PerWheel::All(false));
        spec.moves = (!moves.is_empty()).then_some(moves);
        spec.any_amount = self.any_amount;
        spec.start = self.start.map(CodeSpec::Text);
        reader
    }
}

impl PuzzleArgs {
    pub fn reader(self, common: &Common) -> Outcome<Reader> {
        let mut reader = self.lock.apply(self.input.reader(common));
        let spec = &mut reader.spec;
        spec.grid = self.grid;
        spec.press = self.press;
        spec.torus = self.torus.then_some(true);
        spec.goals = self.goals.into_iter().map(CodeSpec::Text).collect();
        spec.deadends = self.deadends.into_iter().map(CodeSpec::Text).collect();
        match &self.allowed {
            Some(path) => Ok(reader.allowed_from(path)?),
            None => Ok(reader),
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct RouteArgs {
    /// Add a column with the codes along one shortest route
    #[arg(long)]
    pub path: bool,
    /// Add a column with the moves of one shortest route
    #[arg(long)]
    pub moves: bool,
}

/// The flags of [`RouteArgs`], and the flags that consider all of a code's shortest routes.
#[derive(Args, Clone, Copy)]
pub struct AnswerArgs {
    #[command(flatten)]
    pub route: RouteArgs,
    /// For --path and --moves, choose the shortest route that switches moves least often
    #[arg(long)]
    pub simplest: bool,
    /// Add a column with the number of shortest routes
    #[arg(long)]
    pub routes: bool,
}

impl From<RouteArgs> for AnswerArgs {
    fn from(route: RouteArgs) -> Self {
        Self { route, simplest: false, routes: false }
    }
}

pub fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let number = |text: &str, missing| match text {
        "" => Ok(missing),
        text => text.parse().map_err(|_| {
            format!(
                "{text:?} is not a number of turns; write \
                 a number such as 8, or a range such as 8..12"
            )
        }),
    };
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = number(least, 0)?..=number(most.trim_start_matches('='), u32::MAX)?;
    if range.is_empty() { Err("the range ends before it starts".into()) } else { Ok(range) }
}

impl AnswerArgs {
    pub fn printer(self, reader: Reader, common: &Common) -> Printer {
        let mut printer = Printer::new(reader);
        printer.json = common.json;
        printer.path = self.route.path;
        printer.moves = self.route.moves;
        printer.simplest = self.simplest;
        printer.routes = self.routes;
        printer
    }
}

pub type Items<'a, T> = Box<dyn Iterator<Item = lockbase::Result<T>> + Send + 'a>;

/// Returns the puzzles of all the inputs in order, and an error for each big lock.
pub fn entries<'a>(reader: &'a Reader, inputs: &'a [PathBuf]) -> Outcome<Items<'a, Entry>> {
    Ok(Box::new(cases(reader, inputs)?.map(|case| case?.indexed())))
}

/// Returns the puzzles of all the inputs in order. With no inputs, returns one puzzle without dead
/// ends.
pub fn cases<'a>(reader: &'a Reader, inputs: &'a [PathBuf]) -> Outcome<Items<'a, Case>> {
    if inputs.is_empty() && !matches!(reader.format, Format::Auto | Format::List) {
        let failure =
            "--format sets the format of INPUT, not of the output, and no INPUT was given";
        return Err(failure.to_owned().into());
    }
    if inputs.is_empty() {
        let mut spec = PuzzleSpec::default();
        spec.name = Some("default".to_owned());
        return Ok(Box::new([reader.build_case(spec)].into_iter()));
    }
    // In `--deadends 0201 0202`, the second code is taken for INPUT.
    let is_code = |path: &&PathBuf| {
        let name = path.to_string_lossy();
        let is_word = name.chars().all(char::is_alphanumeric);
        let may_be_code = name.starts_with(char::is_numeric) || !reader.spec.deadends.is_empty();
        is_word && may_be_code && !path.exists()
    };
    if let Some(code) = inputs.iter().find(is_code) {
        let way_out = "separate dead ends with commas, and pass a target with --target";
        return Err(format!("there is no file {}; {way_out}", code.display()).into());
    }
    Ok(Box::new(inputs.iter().flat_map(|path| -> Items<'a, Case> {
        match path.to_str().and_then(|text| text.strip_prefix("builtin:")) {
            Some(name) => Box::new([reader.builtin(name).map(Case::Indexed)].into_iter()),
            None if path == Path::new("-") => Box::new(reader.read_cases("stdin", io::stdin())),
            None => Box::new(reader.open_cases(path)),
        }
    })))
}

/// The only puzzle of the inputs. `user` names the subcommand or the flag that takes just one.
pub fn one_case(reader: &Reader, inputs: &[PathBuf], user: &str) -> Outcome<Case> {
    let mut entries = cases(reader, inputs)?;
    let first = entries.next().ok_or_else(|| "the input holds no puzzle".to_owned())??;
    match entries.next().transpose()? {
        Some(_) => {
            Err(Failure::usage(format!("{user} takes one puzzle, and the input holds several")))
        }
        None => Ok(first),
    }
}

/// Refuses a picture's name that promises another format.
pub fn expect_svg(path: &Path, flag: &str) -> Outcome {
    if path.extension().is_some_and(|found| !found.eq_ignore_ascii_case("svg")) {
        return Err(Failure::usage(format!("the name after {flag} must end in .svg")));
    }
    Ok(())
}

/// Refuses an output that would replace one of the inputs, under any name, or be taken for a
/// built-in table.
pub fn keep_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    use same_file::Handle;

    if output.to_string_lossy().starts_with("builtin:") {
        let output = output.display();
        return Err(
            format!("{output}: this names a built-in table; for a file, write ./{output}").into()
        );
    }
    // Opening anything but a regular file, such as a FIFO, could wait for ever.
    let handle = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let Some(written) = handle(output) else { return Ok(()) };
    for input in inputs {
        let read = if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
        if read.as_ref() == Some(&written) {
            let output = output.display();
            return Err(
                format!("{output}: this is also an input, so it will not be replaced").into()
            );
        }
    }
    Ok(())
}
