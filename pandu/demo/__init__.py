"""The demo course, an ordinary course folder, and the accounts that `up --demo` adds."""
