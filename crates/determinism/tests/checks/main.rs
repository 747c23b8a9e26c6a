mod fields;
mod harness;
mod hash_files;
mod processes;
mod shrinking;
mod support;
mod variants;
