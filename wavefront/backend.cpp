#include "wavefront/backend.h"
