//! A host that has used rayon can fork, and use lockbase in the child.
//!
//! This is a program of its own, since lockbase must not have run before the fork.

#![cfg(unix)]

use lockbase::Code;

/// Whether a batch that is large enough for threads gets the right answers.
fn answers_on_threads() -> bool {
    let file = lockbase::builtin("classic").unwrap();
    let codes = vec![Code(202); 1 << 16];
    let routes = file.table().unwrap().routes(&codes);
    routes.is_ok_and(|routes| routes.codes().len() == 7 * codes.len())
}

/// Runs [`answers_on_threads`] in a child, and gives its wait status.
fn in_child() -> i32 {
    let mut status = -1;
    // SAFETY: the other threads are idle, so they hold no lock that the child needs. The child
    // never returns into the test harness, and the alarm ends it if it hangs.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(60);
            libc::_exit(i32::from(!answers_on_threads()));
        }
        libc::waitpid(child, &mut status, 0);
    }
    status
}

#[test]
fn a_child_answers_on_threads_whether_or_not_its_parent_used_lockbase_too() {
    assert!(!rayon::broadcast(|thread| thread.index()).is_empty());
    assert_eq!(in_child(), 0);
    assert!(answers_on_threads());
    assert_eq!(in_child(), 0);
}
