//! Boggle.
