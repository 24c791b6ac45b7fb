// Main loads most of itself at the page's first call. Made before the rest of this script runs, the
// call has the two do their starting side by side. It names no operation, and its refusal is dropped.
void window.lanyard.call('', {});
