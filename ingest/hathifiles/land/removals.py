"""Tell HathiTrust's usual few withdrawals from a file that lacks much of the corpus."""


def is_mass_removal(removed_count: int, volume_count: int) -> bool:
    return removed_count > max(volume_count * 0.005, 1000)
