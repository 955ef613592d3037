"""What is known of each character: lists, content codes, skeletons and components."""
