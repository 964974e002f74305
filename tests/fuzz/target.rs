//! One binary for all targets, since each would link the whole crate. `OBS_FUZZ` names the one to run.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| obs_code::fuzzing::run_chosen(bytes));
