//! A program that names every public item that the third release added, with its types.

mod arrays;
mod games;

use std::io::Write;

use lockbase::input::{
    CodeSpec, Draft, Entry, Format, Key, MoveSpec, PerWheel, PuzzleSpec, Reader, Selector,
};
use lockbase::{
    Answer, Code, Generator, Layout, Limits, LockBuf, Move, Printer, Puzzle, Result, Routes,
    SearchCache, Searcher, SharedFile, SharedTable, Summary, builtin,
};

#[test]
fn work_within_limits() -> Result<()> {
    let summary: Summary = builtin("classic")?.table()?.summary_within(&Limits::new())?;
    assert_eq!(summary.reachable(), 9995);
    let svg: String = builtin("classic")?.table()?.plot_within(None, &Limits::new())?;
    assert!(svg.contains("<svg"));

    let puzzle = Puzzle::classic().deadends(["0001"])?;
    let mut text = Vec::new();
    let written: std::io::Result<()> = puzzle.write_json(&mut text as &mut dyn Write);
    assert!(written.is_ok() && text == puzzle.to_json().as_bytes());
    Ok(())
}

#[test]
fn locks_with_their_own_moves() -> Result<()> {
    let puzzle = Puzzle::new(LockBuf::new(["0123"; 2])?.add_move("both", &[1, 1])?);
    let mut cache: SearchCache = SearchCache::default();
    let searcher: Searcher<'_> = Searcher::new(&puzzle).progress(|_expanded: u64| {});
    let mut searcher: Searcher<'_> = cache.resume(searcher);
    assert_eq!(searcher.turns(Code(10))?, Some(2));
    let why: Option<String> = searcher.why_unreachable(Code(1));
    assert!(why.is_some() && searcher.why_unreachable(Code(10)).is_none());
    cache.keep(searcher);

    let file = Generator::new().layout(Layout::Compact).build([puzzle])?;
    let has_summary: bool = file.table()?.has_summary();
    assert!(has_summary && file.table()?.turns(Code(15)) == Some(1));
    Ok(())
}

#[test]
fn locks_of_63_wheels() -> Result<()> {
    let file = Generator::new().build([Puzzle::new(LockBuf::new(["01"; 63])?)])?;
    assert_eq!(file.table()?.turns(Code(u64::MAX >> 1)), Some(63));
    Ok(())
}

#[test]
fn a_description() -> Result<()> {
    let mut play: MoveSpec = MoveSpec::new(vec![1i32, 0]);
    play.name = Some("left".to_owned());
    play.reversible = false;
    assert_eq!(play.turn, [1, 0]);

    let mut spec: PuzzleSpec = PuzzleSpec::default();
    spec.name = Some("a".to_owned());
    spec.wheels = Some(2usize);
    spec.positions = Some(PerWheel::All(3usize));
    spec.labels = Some(PerWheel::Each(vec!["ABC".to_owned(), "012".to_owned()]));
    spec.wrap = Some(PerWheel::All(false));
    spec.moves = Some(vec![play]);
    spec.any_amount = true;
    spec.start = Some(CodeSpec::Text("A1".to_owned()));
    spec.goal = None::<CodeSpec>;
    spec.goals = vec![CodeSpec::Positions(vec![2usize, 1])];
    spec.deadends = vec![CodeSpec::Index(4u64)];
    spec.allowed = Some(vec![CodeSpec::from("*1")]);
    spec.targets = vec!["A1".into()];
    spec.expected = vec![Some(1u32)];
    spec.meta = Some("[1]".to_owned());
    let puzzle: Puzzle = spec.clone().build()?;
    assert_eq!(Searcher::new(&puzzle).turns(Code(1))?, Some(1));
    assert!(puzzle.to_json().ends_with(r#""meta":[1]}"#));

    let mut reader = Reader::new();
    reader.any_amount = true;
    let entry: Entry = reader.build(spec)?;
    assert_eq!((entry.targets, entry.expected), (vec![Code(1)], vec![Some(1)]));
    Ok(())
}

#[test]
fn a_draft() -> Result<()> {
    let mut draft: Draft = Reader::new().draft(PuzzleSpec::default())?;
    assert_eq!(draft.lock().codes(), 10_000);
    draft.add(Key::DeadEnds, 0usize, &CodeSpec::Number(201i64))?;
    draft.add_codes(Key::DeadEnds, &[Code(7)])?;
    assert!(
        draft.skip_key("title", "1", false).is_ok() && draft.skip_key("cost", "2", true).is_err()
    );
    assert!(draft.finish()?.puzzle.get_deadends().eq([Code(7), Code(201)]));

    let keys = [
        Key::Name,
        Key::Wheels,
        Key::Positions,
        Key::Labels,
        Key::Wrap,
        Key::Moves,
        Key::AnyAmount,
        Key::Start,
        Key::Goal,
        Key::Goals,
        Key::DeadEnds,
        Key::Allowed,
        Key::Target,
        Key::Expected,
        Key::Meta,
    ];
    let names = "name wheels positions labels wrap moves any_amount start goal goals deadends \
        allowed target expected meta";
    assert!(names.split(' ').map(Key::named).eq(keys.map(Some)));
    let takes: &'static str = Key::Name.takes();
    assert!(!takes.is_empty());
    Ok(())
}

#[test]
fn a_selector() -> Result<()> {
    let file =
        SharedFile::new(Generator::new().build([Puzzle::classic().deadends(["0001", "0002"])?])?)?;
    let mut selector: Selector = Selector::default().limits(Limits::new()).on_note(|_: &str| ());
    selector.name = Some("1".to_owned());
    selector.start = Some(CodeSpec::Index(0));
    selector.deadends = Some(vec![CodeSpec::Index(1000)]);
    selector.lists = vec!["2000".to_owned()];
    selector.format = Format::List;
    let table: SharedTable = file.choose(&selector)?;
    assert_eq!(table.view().turns(Code(3000)), Some(5));
    Ok(())
}

#[test]
fn many_routes() -> Result<()> {
    let routes: Routes =
        builtin("classic")?.table()?.routes(&[Code(1), Code(201)], &Limits::new())?;
    let offsets: &[usize] = routes.offsets();
    let codes: &[Code] = routes.codes();
    assert!(offsets == [0, 2, 2] && codes == [Code(0), Code(1)]);
    let first: Option<(&[Code], &[Move])> = routes.get(0usize);
    assert_eq!(first.map(|(codes, moves)| (codes.len(), moves.len())), Some((2, 1)));
    assert_eq!(routes.clone(), routes);
    Ok(())
}

#[test]
fn a_printer() -> Result<()> {
    let file = SharedFile::new(builtin("classic")?)?;
    let table = file.table()?;
    let mut text = Vec::new();
    let mut out = |piece: Result<&[u8]>| -> Result<()> {
        text.extend(piece.unwrap_or(b"bad\n"));
        Ok(())
    };
    let mut printer: Printer =
        Printer::new(Reader::new()).progress(|_answers: u64, _codes: u64| {});
    printer.codes(table.view(), &[Code(202)], &mut out)?;
    printer.json = true;
    printer.is_file = true;
    printer.targets(table.view(), "in", &b"0009\nx\n"[..], &mut out)?;
    printer.append = true;
    printer.path = true;
    printer.moves = true;
    printer.simplest = true;
    printer.routes = true;
    let has_sets: bool = printer.rows(&file, "in", &b"set,code\nclassic,0002\n"[..], &mut out)?;
    let puzzle = Puzzle::classic();
    let answer: Answer =
        Printer::default().search(&mut Searcher::new(&puzzle), Code(3), &mut text)?;
    assert!(has_sets && answer == Answer::Turns(3));
    let expected = "0202\t6\n{\"code\":\"0009\",\"turns\":1}\nbad\n\
        set,code,turns,path,moves,routes\nclassic,0002,2,0000 0001 0002,4+ x2,1\n0003\t3\n";
    assert_eq!(String::from_utf8_lossy(&text), expected);
    Ok(())
}

#[test]
fn a_table_with_answers_appended() {
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lockbase"));
    program.args(["query", "builtin:classic", "--append", "--moves", "--keep-going"]);
    let ran = program.write_stdin("id,code\n1,0028\n2,\n3,x\n4,0201\n").assert();
    ran.code(1).stdout("id,code,turns,moves\n1,0028,4,\"4- x2, 3+ x2\"\n2,,,\n3,x,,\n4,0201,-1,\n");
}
