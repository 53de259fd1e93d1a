//! Many sets in one file, and the symmetries between them.

use std::collections::BTreeSet;

use fastrand::Rng;
use lockbase::{Code, ErrorKind, Generator, Layout, LockBuf, Puzzle, Sets};
use proptest::prelude::*;

use crate::support::model::{Model, cases};

/// Every map of the lock onto itself that keeps the start, as each code's image.
fn symmetries(model: &Model) -> BTreeSet<Vec<u64>> {
    let wheels = model.sizes.len();
    let start = model.digits(model.start);
    let orders = (0..wheels.pow(wheels as u32))
        .map(|n| (0..wheels).map(|at| n / wheels.pow(at as u32) % wheels).collect::<Vec<_>>());
    let alike = |order: &Vec<usize>| {
        order.iter().collect::<BTreeSet<_>>().len() == wheels
            && (0..wheels).all(|w| {
                (model.sizes[w], model.wraps[w]) == (model.sizes[order[w]], model.wraps[order[w]])
            })
    };
    let map = |order: &[usize], mirrors: usize, code: u64| {
        let digits = model.digits(code);
        let place = |wheel: usize| {
            let from = order[wheel];
            let size = model.sizes[wheel];
            let mirrored = mirrors >> wheel & 1 == 1;
            match (model.wraps[wheel], mirrored) {
                (true, _) => (start[wheel]
                    + (digits[from] - start[from]) * if mirrored { -1 } else { 1 })
                .rem_euclid(size),
                (false, true) => size - 1 - digits[from],
                (false, false) => digits[from],
            }
        };
        model.code(&(0..wheels).map(place).collect::<Vec<_>>())
    };
    let all = orders
        .filter(alike)
        .flat_map(|order| (0..1 << wheels).map(move |mirrors| (order.clone(), mirrors)));
    all.filter(|(order, mirrors)| map(order, *mirrors, model.start) == model.start)
        .map(|(order, mirrors)| (0..model.codes()).map(|code| map(&order, mirrors, code)).collect())
        .collect()
}

fn image(model: &Model, symmetry: &[u64]) -> Model {
    Model {
        dead: model.dead.iter().map(|&code| symmetry[code as usize]).collect(),
        ..model.clone()
    }
}

fn small(random: &mut Rng, most_codes: u64) -> Model {
    let models =
        std::iter::repeat_with(|| Model { goals: Vec::new(), ..Model::plain(random, most_codes) });
    models.into_iter().find(|model| model.sizes.len() <= 4).unwrap()
}

#[test]
fn all_384_images_of_a_set_are_one_class_with_their_own_answers() {
    let random = &mut Rng::with_seed(1);
    let model = Model::classic((0..1500).map(|_| random.u64(1..10_000)));
    let images: Vec<Model> =
        symmetries(&model).iter().map(|symmetry| image(&model, symmetry)).collect();
    let file = Generator::new().build(images.iter().map(Model::puzzle)).unwrap();
    assert_eq!((file.sets().len(), file.classes().len()), (384, 1));
    for (image, set) in images.iter().zip(file.sets()) {
        let plain =
            Generator::new().kernel(lockbase::Kernel::Queue).build([image.puzzle()]).unwrap();
        assert!(set.unwrap().answers().unwrap().eq(plain.table().unwrap().answers().unwrap()));
    }
    images[383].assert_table(&file.set("384").unwrap());
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn an_unlisted_set_is_answered_exactly_when_its_class_is_there(seed: u64, compact: bool) {
        let random = &mut Rng::with_seed(seed);
        let model = small(random, 900);
        let images: Vec<Model> = symmetries(&model).iter().map(|symmetry| image(&model, symmetry)).collect();
        let listed = random.choice(&images).unwrap();
        let generator = Generator::new().layout(if compact { Layout::Compact } else { Layout::Dense });
        let file = generator.build([model.puzzle(), Puzzle::classic(), listed.puzzle()]).unwrap();
        assert_eq!(file.classes().len(), 2);
        file.verify().unwrap();
        listed.assert_table(&file.set("3").unwrap());
        assert!(file.set("3").unwrap().to_puzzle().unwrap().get_deadends().eq(listed.puzzle().get_deadends()));

        let mut other = random.choice(&images).unwrap().clone();
        let puzzle = other.puzzle();
        let code = Code(random.u64(..model.codes()));
        let table = file.find(&puzzle).unwrap();
        other.assert_table(&table);
        other.assert_route(&puzzle, code, table.answer(code), table.route(code).unwrap());

        other.dead.pop_first();
        other.dead.insert(code.0);
        match file.find(&other.puzzle()) {
            Ok(table) => other.assert_table(&table),
            Err(error) => assert!(error.kind() == ErrorKind::NotFound && images.iter().all(|image| image.dead != other.dead)),
        }
    }

    #[test]
    fn every_lists_as_many_classes_as_burnsides_lemma_counts(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut model = Model { dead: [].into(), ..small(random, 120) };
        let most = if model.codes() <= 12 { 5 } else if model.codes() <= 32 { 3 } else { 2 };
        let group = symmetries(&model);
        let fixed_sets = |symmetry: &Vec<u64>| {
            let mut by_size = vec![0; most + 1];
            by_size[0] = 1;
            for code in 0..model.codes() {
                let next = |&at: &u64| Some(symmetry[at as usize]).filter(|&next| next != code);
                let cycle: Vec<u64> = std::iter::successors(Some(code), next).collect();
                if cycle.iter().min() == Some(&code) {
                    (cycle.len()..=most).rev().for_each(|size| by_size[size] += by_size[size - cycle.len()]);
                }
            }
            by_size.iter().sum::<usize>()
        };
        let classes = group.iter().map(fixed_sets).sum::<usize>() / group.len();
        let (sender, reports) = std::sync::mpsc::channel();
        let generator = Generator::new().progress(move |progress| sender.send(progress).unwrap());
        let file = generator.build(Sets::every(model.puzzle(), most).unwrap()).unwrap();
        assert_eq!(file.classes().len(), classes);
        let counted = lockbase::Progress::Sets { done: 0, total: Some(classes as u64) };
        assert_eq!(reports.try_recv(), Ok(counted));
        model.dead = (0..most).map(|_| random.u64(..model.codes())).collect();
        model.assert_table(&file.find(&model.puzzle()).unwrap());
    }

    #[test]
    fn all_pairs_answers_from_every_start(seed: u64) {
        let mut model = Model { goals: Vec::new(), ..Model::any(&mut Rng::with_seed(seed), 80) };
        let file = Generator::new().build(Sets::all_pairs(model.puzzle()).unwrap()).unwrap();
        file.verify().unwrap();
        for start in 0..model.codes() {
            model.start = start;
            model.assert_table(&file.set(&model.puzzle().lock().format(Code(start)).to_string()).unwrap());
        }
    }

    #[test]
    fn a_pack_keeps_each_puzzles_own_lock_and_goals(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let models: Vec<Model> = (0..12).map(|_| Model::any(random, 30)).collect();
        let file = Generator::new().build(models.iter().map(Model::puzzle)).unwrap();
        file.verify().unwrap();
        for (model, set) in models.iter().zip(file.sets()) {
            model.assert_table(&set.unwrap());
            model.assert_table(&file.find(&model.puzzle()).unwrap());
        }
    }
}

#[test]
fn sets_with_the_same_key_are_told_apart() {
    // On wheels of two, a ring of six wheels and two rings of three look alike from every wheel.
    let rings = |edges: [(u32, u32); 6]| Model {
        sizes: vec![2; 6],
        wraps: vec![true; 6],
        dead: edges.map(|(a, b)| 1 << a | 1 << b).into(),
        ..Model::default()
    };
    let one = rings([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0)]);
    let two = rings([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]);
    let file = Generator::new().build([one.puzzle(), Puzzle::classic()]).unwrap();
    assert_eq!(file.find(&two.puzzle()).unwrap_err().kind(), ErrorKind::NotFound);
    let file = Generator::new().build([one.puzzle(), two.puzzle()]).unwrap();
    assert_eq!(file.find(&two.puzzle()).unwrap().class(), 1);
}

#[test]
fn sets_with_very_many_symmetries_are_matched_without_giving_up() {
    let random = &mut Rng::with_seed(1);
    let mut rings = |sizes: &[usize]| {
        let mut wheels: Vec<u32> = (0..24).collect();
        random.shuffle(&mut wheels);
        let mut rest = &wheels[..];
        let mut dead = Vec::new();
        for &size in sizes {
            let ring = rest.split_off(..size).unwrap();
            dead.extend(
                (0..size).map(|at| Code(2 << (2 * ring[at]) | 2 << (2 * ring[(at + 1) % size]))),
            );
        }
        Puzzle::new(LockBuf::new(["0123"; 24]).unwrap()).deadend_codes(dead).unwrap()
    };
    let shapes = [&[3; 8][..], &[3, 3, 3, 3, 3, 3, 6], &[4; 6], &[12, 12], &[24]];
    let sets: Vec<Puzzle> = shapes.iter().cycle().take(20).map(|sizes| rings(sizes)).collect();
    assert_eq!(Generator::new().build(sets).unwrap().classes().len(), shapes.len());
}

#[test]
fn every_works_on_a_lock_too_large_to_list() {
    let base = Puzzle::new(LockBuf::new(["0123"; 24]).unwrap());
    let file = Generator::new().build(Sets::every(base.clone(), 1).unwrap()).unwrap();
    // How many wheels are 0, 1 or 2 steps away, and the empty set.
    assert_eq!(file.classes().len(), 26 * 25 / 2 + 1);
    assert_eq!(file.find(&base.deadend_codes([Code(12)]).unwrap()).unwrap().turns(Code(12)), None);
}
