//! Tests through the public interface and the command line. Each file is named for what it tests.

mod classes;
mod codes_and_moves;
mod command_line;
mod committed_tables;
mod damaged_files;
mod decorated_lists;
mod errors;
mod files_of_cases;
mod input_forms;
mod known_answers;
mod level_design;
mod long_json;
mod manual_examples;
mod many_sets;
mod memory_limits;
mod random_deadends;
mod routes;
mod search;
mod shared_tables;
mod support;
mod tables;
mod thresholds;
mod writing_files;
