// Spells a name of either engine, as the facade does.

#pragma once

#if BL_DIMENSION == 2
#define B(name) b2##name
#define B_CONST(name) B2_##name
#else
#define B(name) b3##name
#define B_CONST(name) B3_##name
#endif
